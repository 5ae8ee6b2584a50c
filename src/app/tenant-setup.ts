export { TenantSetup } from '../tenants/tenant-setup.js';
