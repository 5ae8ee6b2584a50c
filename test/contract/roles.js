// Who may do what, from the roles' definition and not from the server's code. An admin does everything in its tenant.
// An issuer issues, corrects, records payments and reads invoices. An accountant reads, reports, exports and closes.
export const PUBLIC = ['public'];
export const OPERATOR = ['operator'];
export const ADMIN = ['admin'];
export const ISSUE = ['admin', 'issuer'];
export const ACCOUNT = ['admin', 'accountant'];
export const READ = ['admin', 'issuer', 'accountant'];

export const MAY = { from: '2026-05-01', to: '2026-05-31' };
export const inMay = () => ({ query: MAY });
export const byId = (name, body) => (ids) => ({ path: { id: ids[name] }, body });
export const withBody = (body) => () => ({ body });
