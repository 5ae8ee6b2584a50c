import type { ObservedSale, Remark } from '../../sales/observed-sale.js';
import type { SourceSettings } from '../../sales/source.js';
import { centsOf, currencyOf, exchangeRateOf, totalCentsOf } from './currency.js';
import { bareVatObstacle, itemsOf } from './items.js';
import { isShipped, partiesOf } from './parties.js';
import { receiptsOf } from './receipts.js';
import { reversalsOf } from './reversals.js';
import { objectsOf, shopKeysOf, stripeKeysOf, type Sale } from './sale.js';
import { hasUnlistedReversals, stageOf } from './stage.js';

const CLOSED_WITHOUT_LOSS = ['won', 'warning_closed', 'prevented'];

export function observedSaleOf(sale: Sale, { supplies, suppliesByDefault }: Partial<SourceSettings>): ObservedSale {
  const { billing, session, intents, disputes } = sale;
  const invoice = billing?.invoice;
  const { at = (invoice ?? session ?? intents[0]!).created, ...stage } = stageOf(sale);
  const { voided_at, marked_uncollectible_at } = invoice?.status_transitions ?? {};
  const isSent = invoice?.collection_method === 'send_invoice';
  const happened = (seconds?: number | null) => ({ id: invoice!.id, at: (seconds ?? invoice!.created) * 1000 });
  return {
    keys: stripeKeysOf(sale),
    hints: shopKeysOf(sale),
    objects: objectsOf(sale),
    stage,
    at: at * 1000,
    orderNumber: invoice?.number ?? undefined,
    currency: currencyOf(sale),
    exchangeRate: exchangeRateOf(sale),
    totalCents: totalCentsOf(sale),
    ...partiesOf(sale),
    payableAt: invoice?.due_date ? invoice.due_date * 1000 : undefined,
    items: itemsOf(sale, ((!supplies || suppliesByDefault) && isShipped(sale)) || undefined),
    receipts: receiptsOf(sale),
    reversals: reversalsOf(sale),
    cancellation: isSent && invoice.status === 'void' ? happened(voided_at) : undefined,
    badDebts: [
      ...(invoice?.status === 'uncollectible' ? [happened(marked_uncollectible_at)] : []),
      ...disputes
        .filter(({ status }) => status === 'lost')
        .map((it) => ({ id: it.id, amountCents: centsOf(it.amount, currencyOf(sale)) })),
    ],
    obstacle: obstacleOf(sale, isSent),
    remarks: disputes.flatMap(({ id, status }) => {
      if (status === 'lost') return { reason: 'DISPUTE_LOST' as const, subject: `${id} lost` };
      const open = { reason: 'DISPUTE' as const, subject: id, particulars: `Its status is ${status}.` };
      return CLOSED_WITHOUT_LOSS.includes(status) ? [] : open;
    }),
    hasUnlistedReversals: hasUnlistedReversals(sale),
    // These can be paid or decided long after they have left the days that are swept.
    isWatched:
      invoice?.status === 'open' || disputes.some(({ status }) => ![...CLOSED_WITHOUT_LOSS, 'lost'].includes(status)),
    hasOwner: Boolean(invoice ?? session),
    shopUrl: [...intents, session].map((object) => object?.metadata?.site_url).find(Boolean),
  };
}

function obstacleOf(sale: Sale, isSent: boolean): Remark | undefined {
  if (sale.sharedPayment && !isSent) return { reason: 'SHARED_PAYMENT' };
  return sale.billing || sale.session ? undefined : bareVatObstacle(sale);
}
