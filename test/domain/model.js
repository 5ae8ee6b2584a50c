// A second statement of the arithmetic, in fixed-point BigInt, that shares no code with the program.

const MILLION = 1_000_000n;
const micro = (decimal) => BigInt(decimal.toFixed(6).replace('.', ''));
const abs = (value) => (value < 0n ? -value : value);
export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const rateKey = ({ vatCategory, vatRatePercent = 0 }) => `${vatCategory} ${vatRatePercent}`;
const percentOfKey = (key) => Number(key.split(' ')[1]);

/** Rounds `cents` x `times` / `per`, halves away from zero. */
export function ratio(cents, times, per) {
  const [top, bottom] = [BigInt(cents) * micro(times), micro(per)];
  const size = abs(top) / abs(bottom) + (2n * (abs(top) % abs(bottom)) >= abs(bottom) ? 1n : 0n);
  return Number(top < 0n === bottom < 0n ? size : -size);
}

export function split(cents, key, isGross) {
  const percent = percentOfKey(key);
  const netCents = isGross ? ratio(cents, 100, 100 + percent) : cents;
  return { netCents, vatCents: isGross ? cents - netCents : ratio(cents, percent, 100) };
}

export function lineAmount(line, quantity = line.quantity) {
  const amount = ratio(line.unitPriceCents, quantity, line.priceBaseQuantity ?? 1);
  if (line.discountPercent) return amount - ratio(amount, line.discountPercent, 100);
  return amount - (line.discountCents ? ratio(line.discountCents, quantity, line.quantity) : 0);
}

/** Hands out the odd cents one by one, each to whoever is owed most. `weights` and the result are by rate. */
export function shareOut(cents, weights) {
  const keys = Object.keys(weights);
  if (keys.length === 1) return { [keys[0]]: cents };
  const whole = BigInt(sum(Object.values(weights)));
  const due = (key) => BigInt(cents) * BigInt(weights[key]);
  const shares = Object.fromEntries(keys.map((key) => [key, Number(due(key) / whole)]));
  const owed = (key) => due(key) - BigInt(shares[key]) * whole;
  while (sum(Object.values(shares)) < cents) shares[keys.reduce((a, b) => (owed(b) > owed(a) ? b : a))]++;
  return shares;
}

export const positive = (byRate) => Object.fromEntries(Object.entries(byRate).filter(([, cents]) => cents > 0));

/** Net and VAT by rate, or undefined where a discount or charge has nothing to apply to. */
export function modelInvoice(request) {
  const lineSums = {};
  for (const line of request.lines) lineSums[rateKey(line)] = (lineSums[rateKey(line)] ?? 0) + lineAmount(line);
  const listedSums = {};
  for (const line of request.lines) {
    const listed = ratio(line.unitPriceCents, line.quantity, line.priceBaseQuantity ?? 1);
    listedSums[rateKey(line)] = (listedSums[rateKey(line)] ?? 0) + listed;
  }
  const partsOf = (adjustment, candidates) => {
    let weights = Object.keys(lineSums).length === 1 ? lineSums : positive(lineSums);
    if (adjustment.vatCategory) weights = { [rateKey(adjustment)]: lineSums[rateKey(adjustment)] };
    const cents = adjustment.amountCents ?? ratio(sum(Object.values(weights)), adjustment.percent, 100);
    if (!adjustment.vatCategory && Object.keys(lineSums).length > 1) {
      weights = candidates.map(positive).find((byRate) => Object.keys(byRate).length > 0) ?? {};
    }
    return Object.keys(weights).length > 0 && cents >= 0 ? shareOut(cents, weights) : undefined;
  };
  const discounts = (request.discounts ?? []).map((discount) => partsOf(discount, [lineSums]));
  const off = (key) => sum(discounts.map((parts) => parts?.[key] ?? 0));
  const discounted = Object.fromEntries(Object.entries(lineSums).map(([key, cents]) => [key, cents - off(key)]));
  const charges = (request.charges ?? []).map((charge) => partsOf(charge, [discounted, lineSums, listedSums]));
  if ([...discounts, ...charges].includes(undefined)) return undefined;

  const rates = {};
  let pricedCents = 0;
  for (const [key, lineSum] of Object.entries(lineSums)) {
    const at = (adjustments) => sum(adjustments.map((parts) => parts[key] ?? 0));
    pricedCents += lineSum - at(discounts) + at(charges);
    rates[key] = split(lineSum - at(discounts) + at(charges), key, request.pricesIncludeVat);
  }
  const grossCents = sum(Object.values(rates).map((rate) => rate.netCents + rate.vatCents));
  return { rates, grossCents, pricedCents, lineSums, discounts, charges };
}

/** Net and VAT by rate of returning these items together, however many credit notes they came on. */
export function modelReturns(request, items) {
  const { lineSums, discounts, charges } = modelInvoice(request);
  const returned = (field, index) => {
    const quantities = items.filter((item) => item[field] === index).map((item) => micro(item.quantity));
    return Number(quantities.reduce((total, quantity) => total + quantity, 0n)) / Number(MILLION);
  };
  const atRate = (key) => {
    const goods = sum(
      request.lines.map((line, at) => (rateKey(line) === key ? lineAmount(line, returned('line', at)) : 0)),
    );
    const discount = lineSums[key] && sum(discounts.map((parts) => ratio(parts[key] ?? 0, goods, lineSums[key])));
    const charge = sum(charges.map((parts, at) => ratio(parts[key] ?? 0, returned('charge', at), 1)));
    return split(goods - discount + charge, key, request.pricesIncludeVat);
  };
  return Object.fromEntries(Object.keys(lineSums).map((key) => [key, atRate(key)]));
}
