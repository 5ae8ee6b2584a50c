/** The browser's storage can be switched off or full. The page then works on, and only forgets. */
export function recall<Value>(name: string): Value | undefined {
  try {
    return (JSON.parse(localStorage.getItem(`einmal:${name}`) ?? 'null') as Value | null) ?? undefined;
  } catch {
    return undefined;
  }
}

export function forgetAll(prefix: string): void {
  try {
    for (const name of Object.keys(localStorage))
      if (name.startsWith(`einmal:${prefix}`)) localStorage.removeItem(name);
  } catch {
    // Without storage there is nothing to forget.
  }
}

/** Returns whether the value was kept. `undefined` removes it. */
export function remember(name: string, value: unknown): boolean {
  try {
    if (value === undefined) localStorage.removeItem(`einmal:${name}`);
    else localStorage.setItem(`einmal:${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
