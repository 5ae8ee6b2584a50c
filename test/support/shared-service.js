import { inject } from 'vitest';
import { createTenant } from './api.js';

/** The service that all `*.http.test.js` files share: `{url, logFile, databaseUrl}`, the last only on a server. */
export const shared = inject('service');

/** A tenant of the test's own on that service. */
export const newTenant = (options) => createTenant(shared.url, options);
