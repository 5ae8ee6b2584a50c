/** Without empty fields, and without the groups and lists that held only such. */
export function pruned<Value>(value: Value): Value | undefined {
  if (!(value instanceof Object)) return value ?? undefined;
  // An empty entry stays in its list, so that a refusal's index names the right one.
  if (Array.isArray(value)) return value.length > 0 ? (value.map((entry) => pruned(entry) ?? {}) as Value) : undefined;
  const entries = Object.entries(value)
    .map(([name, inner]) => [name, pruned(inner)])
    .filter(([, inner]) => inner !== undefined);
  return entries.length > 0 ? (Object.fromEntries(entries) as Value) : undefined;
}

export function pick<Source extends object, Name extends keyof Source>(source: Source, names: readonly Name[]) {
  return Object.fromEntries(names.map((name) => [name, source[name]])) as Pick<Source, Name>;
}

export function omit<Source extends object, Name extends string>(source: Source, names: readonly Name[]) {
  return Object.fromEntries(Object.entries(source).filter(([name]) => !names.includes(name as Name))) as Omit<
    Source,
    Name
  >;
}
