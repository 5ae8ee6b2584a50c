import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, test } from 'vitest';

test("a user's TypeScript compiles against the built client, and its mistakes do not", () => {
  const options = { strict: true, noEmit: true, skipDefaultLibCheck: true, module: ts.ModuleKind.NodeNext, types: [] };
  const program = ts.createProgram([fileURLToPath(new URL('client-user.ts', import.meta.url))], options);
  expect(ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), ts.createCompilerHost(options))).toBe('');
});

test('the client imports nothing but its own files', () => {
  const folder = new URL('../../dist/src/client/', import.meta.url);
  const imports = readdirSync(folder).flatMap(
    (file) => ts.preProcessFile(readFileSync(new URL(file, folder), 'utf8')).importedFiles,
  );
  expect(imports.length).toBeGreaterThan(0);
  expect(imports.map(({ fileName }) => fileName).filter((name) => !/^\.\/[\w.]+$/.test(name))).toEqual([]);
});
