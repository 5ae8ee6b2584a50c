// When an amount counts, written again from the law's table and as plainly as can be: no rounding, no sharing of code.
// A sale is `{invoices, credits, money, writeOffs}`: documents as the API gave them, and `{day, cents}` for the rest.

const sum = (items, amountOf) => items.reduce((total, item) => total + amountOf(item), 0);
const total = (amounts) => sum(Object.values(amounts), (cents) => cents);
const upTo = (entries, day) => sum(entries, (entry) => (entry.day <= day ? entry.cents : 0));
const times = (amounts, factor) =>
  Object.fromEntries(Object.entries(amounts).map(([key, cents]) => [key, cents * factor]));
const clamp = (value) => Math.min(Math.max(value, 0), 1);
const sorted = (...days) => days.sort();

function added(...all) {
  const amounts = {};
  for (const [key, cents] of all.flatMap(Object.entries)) amounts[key] = (amounts[key] ?? 0) + cents;
  return amounts;
}

/** Gross amounts by `case rate`. */
function grossOf(groups) {
  return added(
    ...groups.map(({ taxCase, vatRatePercent, netCents, vatCents, marginCents = 0 }) => ({
      [`${taxCase} ${vatRatePercent}`]: netCents + vatCents - marginCents,
      ...(marginCents && { 'margin 19': marginCents }),
    })),
  );
}

const vatIn = (key, gross) => gross - gross / (1 + key.split(' ')[1] / 100);
const germanVat = (amounts) =>
  sum(Object.entries(amounts), ([key, gross]) => (key.startsWith('domestic') ? vatIn(key, gross) : 0));

function suppliedOn({ deliveryDate, servicePeriod, lines }, issueDate, taxCase) {
  const period = lines[0].servicePeriod ?? (deliveryDate ? undefined : servicePeriod);
  const end = period?.to ?? deliveryDate;
  if (taxCase === 'intraEuGoods') {
    const next = Temporal.PlainDate.from(end).add({ months: 1 });
    return sorted(issueDate, next.with({ day: next.daysInMonth }).toString())[0];
  }
  return period && issueDate < end && taxCase !== 'euService' ? sorted(period.from, issueDate)[1] : end;
}

/** The sale as its invoice number `index` states it. */
function stated({ invoices, credits, money, writeOffs }, index, day, basis) {
  const invoice = invoices[index];
  const { issueDate } = invoices[0];
  const creditsOn = (some) => credits.filter(({ corrects }) => some.some(({ id }) => id === corrects.id));
  const whole = added(...[invoice, ...creditsOn(invoices.slice(0, index))].map((one) => grossOf(one.vatBreakdown)));
  const issued = creditsOn(invoices.slice(0, index + 1)).filter((credit) => credit.issueDate <= day);
  const credited = added(...issued.map((credit) => grossOf(credit.vatBreakdown)));
  const left = added(whole, times(credited, -1));
  const worth = (cents) =>
    added(
      times(left, total(left) ? clamp(cents / total(left)) : 0),
      times(credited, total(credited) ? clamp((cents - total(left)) / total(credited)) : 0),
    );
  const [held, owed] = [upTo(money, day), Math.max(total(left) - upTo(writeOffs, day), 0)];
  const isFreed = issued.some(({ type, corrects }) => type === 'cancellation' && corrects.id === invoice.id);
  const deducted = isFreed ? {} : grossOf(invoice.deducts?.flatMap(({ vatBreakdown }) => vatBreakdown) ?? []);

  const counted = {};
  for (const key of Object.keys(whole)) {
    const taxCase = key.split(' ')[0];
    const isDownPayment = invoice.type === 'downPayment';
    const isSupplied = !isDownPayment && suppliedOn(invoice, issueDate, taxCase) <= day;
    if (taxCase === 'intraEuGoods' || taxCase === 'euService') {
      counted[key] = isSupplied ? worth(owed)[key] + (deducted[key] ?? 0) : 0;
    } else if (taxCase === 'oss') {
      counted[key] = worth(Math.max(isSupplied ? owed : 0, Math.min(held, total(left))))[key];
    } else if (basis === 'payment' || isDownPayment) {
      counted[key] = worth(held)[key];
    } else if (basis === 'issue') {
      counted[key] = issueDate <= day ? worth(owed)[key] : 0;
    } else {
      counted[key] = worth(isSupplied ? Math.max(owed, held) : held)[key];
    }
  }
  return { counted, whole, held };
}

const hasOwnRules = (key) => /^(oss|intraEuGoods|euService)/.test(key);
const only = (amounts, test) => Object.fromEntries(Object.entries(amounts).filter(([key]) => test(key)));

/** `{'case rate': [net, VAT]}` in EUR. */
export function taxable(sale, day, basis) {
  const { invoices } = sale;
  const now = stated(sale, invoices.length - 1, day, basis);
  let { counted } = now;
  let overstated = 0;
  if (basis === 'issue') {
    const then = stated(
      sale,
      Math.max(
        invoices.findLastIndex(({ issueDate }) => issueDate <= day),
        0,
      ),
      day,
      basis,
    );
    counted = { ...only(counted, hasOwnRules), ...only(then.counted, (key) => !hasOwnRules(key)) };
  } else {
    for (const [index, { recipient }] of invoices.slice(0, -1).entries()) {
      if (!recipient.vatId && !invoices.at(-1).recipient.vatId) continue;
      const old = stated(sale, index, day, basis);
      const shown = germanVat(old.whole) - germanVat(now.whole);
      const lowered = total(old.whole) - total(now.whole);
      const notPaidBack = lowered > 0 ? clamp((now.held - total(now.whole)) / lowered) : 0;
      const share = day < invoices[index + 1].issueDate ? 1 : notPaidBack;
      overstated = Math.max(overstated, Math.min(shown * share, germanVat(old.counted) - germanVat(counted)));
    }
  }
  const inEur = times(
    only(counted, (key) => !/^(voucher|passThrough|margin 0)/.test(key)),
    1 / (invoices[0].exchangeRate ?? 1),
  );
  return {
    ...Object.fromEntries(
      Object.entries(inEur).map(([key, gross]) => [key, [gross - vatIn(key, gross), vatIn(key, gross)]]),
    ),
    'overstated 0': [0, overstated / (invoices[0].exchangeRate ?? 1)],
  };
}
