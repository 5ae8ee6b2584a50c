import { defineConfig } from 'vitest/config';
import { postgresBin } from './test/support/postgres.js';
import { SkipReporter } from './test/support/skip-reporter.js';

const HTTP_TESTS = 'test/**/*.http.test.js';

const onSharedService = (name) => ({
  extends: true,
  test: { name, include: [HTTP_TESTS], globalSetup: 'test/support/global-setup.js' },
});

if (!postgresBin) console.warn('SKIPPED: no PostgreSQL server is installed, so tests use only the embedded database.');

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    reporters: ['default', new SkipReporter()],
    projects: [
      { extends: true, test: { name: 'standalone', include: ['test/**/*.test.js'], exclude: [HTTP_TESTS] } },
      onSharedService('embedded'),
      ...(postgresBin ? [onSharedService('postgres')] : []),
    ],
  },
});
