const isGroup = (value: unknown): value is Record<string, unknown> => value instanceof Object && !Array.isArray(value);

/** The JSON merge patch from one value to another, or `undefined` if they are the same. */
export function patchOf(before: unknown, after: unknown): unknown {
  if (!isGroup(after))
    return JSON.stringify(before ?? null) === JSON.stringify(after ?? null) ? undefined : (after ?? null);
  const earlier = isGroup(before) ? before : {};
  const changes = Object.keys({ ...earlier, ...after })
    .map((name) => [name, patchOf(earlier[name], after[name])])
    .filter(([, change]) => change !== undefined);
  return changes.length > 0 ? Object.fromEntries(changes) : undefined;
}
