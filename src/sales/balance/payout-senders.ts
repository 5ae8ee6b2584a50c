const patterns = [/\bpaypal\b/i];

/** Called once by each source that pays out, with its name as bank statements show it. */
export function declarePayoutSender(pattern: RegExp): void {
  patterns.push(pattern);
}

/** Money from such a party is a payout of many sales, and never the payment of one invoice. */
export function isPayoutSender(name: string): boolean {
  return patterns.some((pattern) => pattern.test(name));
}
