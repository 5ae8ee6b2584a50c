const item = (quantity, unitPriceCents, vatRatePercent = 19, more = {}) => ({
  name: 'Artikel',
  quantity,
  unitPriceCents,
  vatCategory: 'S',
  vatRatePercent,
  ...more,
});
const net = (...lines) => ({ lines });
const gross = (...lines) => ({ lines, pricesIncludeVat: true });
const DUTCH = { name: 'Kunde', street: 'Weg 1', postcode: '1010', city: 'Stadt', country: 'NL' };

/** `[name, request, net cents, VAT cents]`, for a seller with `oss`. The KoSIT figures are from its XRechnung samples. */
export const WORKED_EXAMPLES = [
  ['a gross price that no net amount reaches', gross(item(1, 999)), 839, 160],
  ['three of a gross price', gross(item(3, 1999)), 5039, 958],
  ['gross lines lose no cent', gross(item(1, 7920), item(1, 3295), item(1, 4420)), 13139, 2496],
  ['half a cent of VAT rounds up', net(item(1, 9750)), 9750, 1853],
  ['a fractional quantity is rounded once', net(item(0.75, 9850)), 7388, 1404],
  ['sums that binary fractions get wrong', net(item(1, 13527), item(1, 599)), 14126, 2684],
  ['a price below one cent', gross(item(45197, 695, 19, { priceBaseQuantity: 10 })), 2639657, 501535],
  ['a Dutch consumer, gross', { ...gross(item(8, 1295, 21)), recipient: DUTCH }, 8562, 1798],
  ['a final invoice deducts its deposit', net(item(1, 100000), item(-1, 30000)), 70000, 13300],
  [
    'two rates, a coupon and shipping, gross',
    {
      ...gross(item(2, 1499, 7), item(1, 3999)),
      discounts: [{ reason: 'Gutschein', amountCents: 1000 }],
      charges: [{ reason: 'Versand', amountCents: 495 }],
    },
    5718,
    774,
  ],
  ['a line discount in percent', net(item(3, 3333, 19, { discountPercent: 12.5 })), 8749, 1662],
  ['KoSIT 01.01a', net(item(1, 28879, 7), item(1, 2607, 7)), 31486, 2204],
  ['KoSIT 01.05a', net(item(5, 134000), item(5, 30000), item(5, 9000), item(11, 2000)), 887000, 168530],
  ['KoSIT 01.08a', net(item(12, 19789)), 237468, 45119],
  ['KoSIT 01.11a', net(item(3, 7142), item(1, 1071), item(1, 980)), 23477, 4461],
  ['KoSIT 01.14a', net(item(33, 14375), item(42, 14375)), 1078125, 204844],
  ['KoSIT 02.06a', net(item(1, 2995), item(-19, 100)), 1095, 208],
];
