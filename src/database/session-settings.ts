export const STATEMENT_TIMEOUT_MS = 60_000;

/** What the code relies on, whatever the server's own defaults are. */
const SETTINGS = Object.entries({
  synchronous_commit: 'on',
  DateStyle: 'ISO',
  TimeZone: 'UTC',
  jit: 'off',
  lock_timeout: '8s',
  idle_in_transaction_session_timeout: '8s',
  statement_timeout: STATEMENT_TIMEOUT_MS,
});

/** For a connection of our own: they are sent once, when it opens. */
export const STARTUP_OPTIONS = [
  '-c default_transaction_isolation=read\\ committed',
  ...SETTINGS.map(([name, value]) => `-c ${name}=${value}`),
];

/** For a pooler, which lends its connections for one transaction at a time. */
export const TRANSACTION_SETTINGS = [
  'SET TRANSACTION ISOLATION LEVEL READ COMMITTED',
  ...SETTINGS.map(([name, value]) => `SET LOCAL ${name} = '${value}'`),
].join('; ');

/** For a transaction whose queries are written for their indexes: statistics from a small table must not tempt them off. */
export const ON_INDEXES = { enable_seqscan: 'off', enable_bitmapscan: 'off' };
