#!/usr/bin/env node
import { program } from 'commander';
import { SetupError } from '../config/config.js';

program.name('einmal').description('Invoices for German sellers, exactly once per sale.');
program
  .command('serve')
  .description('migrate the database, then listen')
  .action(async () => (await import('./serve.js')).serve());

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof SetupError ? error.message : error instanceof Error ? error.stack : error);
  process.exit(1);
}
