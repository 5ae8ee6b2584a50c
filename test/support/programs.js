import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The path of a program on PATH or in one of `folders`, if it is installed. */
export function findProgram(name, folders = []) {
  const candidates = [...(process.env.PATH ?? '').split(delimiter), ...folders].map((folder) => join(folder, name));
  return candidates.find((path) => existsSync(path));
}
