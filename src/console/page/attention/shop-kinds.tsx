import { day, joined, money } from '../core/format.js';
import { t } from '../core/language.js';
import { addressOf } from '../core/router.js';
import { documentAddress } from '../documents/links.js';
import { reasonOf } from '../shops/reasons.js';
import { SettleButton } from '../shops/settle-form.js';
import { SOURCES, type Source } from '../words/names.js';
import { Go, IfMay } from './remedies.js';
import type { Kinds } from './wording.js';

interface StuckSale {
  source: Source;
  saleId: string;
  key: string;
  orderNumber?: string;
  reason: string;
  particulars?: string;
  soldOn: string;
  currency: string;
  totalCents: number;
  recipientName?: string;
}

const toConnection = (source: Source) => (
  <Go to={addressOf('shops', { source })} right="administer">
    {t('Zur Verbindung', 'Go to the connection')}
  </Go>
);

export const SHOP_KINDS: Kinds = {
  stuckSale: (s: StuckSale) => ({
    title: `${SOURCES[s.source]}: ${reasonOf(s.reason).title}`,
    about: joined([day(s.soldOn), s.recipientName, money(s.totalCents, s.currency), s.orderNumber ?? s.key]),
    remedy: (
      <IfMay>
        <SettleButton source={s.source} id={s.saleId} />
      </IfMay>
    ),
    dismiss: false,
  }),
  orderUnreadable: (s: { source: Source; key: string; invoiceId: string }) => ({
    title: t(
      `${SOURCES[s.source]} zeigt eine berechnete Bestellung nicht mehr`,
      `${SOURCES[s.source]} no longer shows an invoiced order`,
    ),
    about: t(
      `Prüfen Sie ${s.key} im Shop: Eine Erstattung käme hier nicht an.`,
      `Check ${s.key} in the shop: a refund would not arrive here.`,
    ),
    remedy: <Go to={documentAddress(s.invoiceId)}>{t('Zur Rechnung', 'Open the invoice')}</Go>,
  }),
  webhookOff: ({ source }: { source: Source }) => ({
    title: t(`${SOURCES[source]} meldet keine Bestellungen`, `${SOURCES[source]} announces no orders`),
    about: t(
      'Dort ist kein Webhook aktiv. Bestellungen kommen trotzdem an, nur einige Minuten später.',
      'No webhook is active there. Orders still arrive, only some minutes later.',
    ),
    remedy: toConnection(source),
  }),
  sourceRefused: ({ source }: { source: Source }) => ({
    title: t(`${SOURCES[source]} lehnt die Zugangsdaten ab`, `${SOURCES[source]} refuses the credentials`),
    about: t(
      'Bis sie erneuert sind, entstehen von dort keine Rechnungen.',
      'No invoices come from there until they are renewed.',
    ),
    remedy: toConnection(source),
  }),
  balanceUnreadable: ({ source }: { source: Source }) => ({
    title: t(
      `Das Guthaben bei ${SOURCES[source]} ist nicht lesbar`,
      `The balance at ${SOURCES[source]} cannot be read`,
    ),
    about: t(
      'Dem Schlüssel fehlt das Recht dazu. Gebühren und Auszahlungen fehlen deshalb im DATEV-Export.',
      'The key lacks that permission, so fees and payouts are missing from the DATEV export.',
    ),
    remedy: toConnection(source),
  }),
  unknownBalanceEntry: (s: {
    provider: string;
    id: string;
    amountCents: number;
    currency: string;
    bookedOn: string;
    description?: string;
  }) => ({
    title: t(
      `Unbekannte Bewegung von ${money(s.amountCents, s.currency)}: bitte von Hand buchen`,
      `An unknown movement of ${money(s.amountCents, s.currency)}: book it by hand`,
    ),
    about: joined([SOURCES[s.provider as Source] ?? s.provider, day(s.bookedOn), s.description, s.id]),
    dismiss: t('Ist gebucht', 'It is booked'),
  }),
};
