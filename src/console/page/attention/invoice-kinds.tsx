import { countryName, money, percent } from '../core/format.js';
import { nameIn, t } from '../core/language.js';
import { periodName } from '../core/months.js';
import { addressOf } from '../core/router.js';
import { CancelForm } from '../documents/correction-forms.js';
import { DocumentLink } from '../documents/links.js';
import { PaymentForm } from '../documents/payment-forms.js';
import { TAX_RETURNS } from '../words/names.js';
import { Go, OnDocument, ToSettings } from './remedies.js';
import type { Kinds } from './wording.js';

export interface OfInvoice {
  invoiceId: string;
  number: string;
}

interface Limit {
  year: number;
  limitCents: number;
  exceeded: boolean;
}

export const linkTo = ({ invoiceId, number }: OfInvoice) => <DocumentLink id={invoiceId} number={number} />;

const replace = ({ invoiceId }: OfInvoice) => (
  <Go to={addressOf('write', { replace: invoiceId })}>{t('Berichtigen', 'Correct it')}</Go>
);

export const INVOICE_KINDS: Kinds = {
  possibleDuplicate: (s: OfInvoice & { duplicateOf: string }) => ({
    title: t('Vielleicht doppelt berechnet', 'Possibly invoiced twice'),
    about: (
      <>
        {linkTo(s)} {t('hat Empfänger, Tag und Betrag von', 'has the recipient, day and total of')}{' '}
        <DocumentLink number={s.duplicateOf} />.
      </>
    ),
    remedy: (
      <OnDocument id={s.invoiceId} form={CancelForm}>
        {t('Stornieren', 'Cancel it')}
      </OnDocument>
    ),
    dismiss: t('Beide stimmen', 'Both are right'),
  }),
  refundOwed: (s: OfInvoice & { amountCents: number; currency: string }) => ({
    title: t(
      `${money(Math.abs(s.amountCents), s.currency)} zu erstatten`,
      `${money(Math.abs(s.amountCents), s.currency)} to refund`,
    ),
    about: (
      <>
        {t('Es wurde mehr gezahlt, als noch berechnet ist:', 'More was paid than is still invoiced:')} {linkTo(s)}
      </>
    ),
    remedy: (
      <OnDocument id={s.invoiceId} form={PaymentForm}>
        {t('Erstattung erfassen', 'Record the refund')}
      </OnDocument>
    ),
  }),
  invalidVatId: (s: OfInvoice & { vatId: string }) => ({
    title: t(`Die USt-IdNr. ${s.vatId} ist ungültig`, `The VAT ID ${s.vatId} is not valid`),
    about: (
      <>
        {linkTo(s)}{' '}
        {t(
          'ist ihretwegen steuerfrei. Ersetzen Sie die Rechnung, mit richtiger Nummer oder mit Steuer.',
          'is free of VAT because of it. Replace the invoice, with the right ID or with VAT.',
        )}
      </>
    ),
    remedy: replace(s),
  }),
  ownVatIdRejected: (s: { vatId: string }) => ({
    title: t('Ihre eigene USt-IdNr. wird abgelehnt', 'Your own VAT ID is rejected'),
    about: t(
      `Das Bundeszentralamt prüft mit ${s.vatId} keine Nummern Ihrer Kunden.`,
      `The tax office checks no customer's ID for ${s.vatId}.`,
    ),
    remedy: <ToSettings section="seller" />,
  }),
  unusualVatRate: (s: OfInvoice & { country: string; vatRatePercent: number }) => ({
    title: t(
      `Ungewöhnlicher Steuersatz für ${countryName(s.country)}`,
      `An unusual VAT rate for ${countryName(s.country)}`,
    ),
    about: (
      <>
        {linkTo(s)}:{' '}
        {t(
          `Der Shop hat ${percent(s.vatRatePercent)} berechnet. Prüfen Sie seine Steuersätze.`,
          `The shop charged ${percent(s.vatRatePercent)}. Check its rates.`,
        )}
      </>
    ),
    remedy: replace(s),
    dismiss: t('Der Satz stimmt', 'The rate is right'),
  }),
  ossThreshold: (s: Limit & { netCents: number }) => ({
    title: s.exceeded
      ? t('Die EU-Lieferschwelle ist überschritten', 'The EU sales threshold is exceeded')
      : t('Die EU-Lieferschwelle ist nah', 'The EU sales threshold is near'),
    about: t(
      `${money(s.netCents)} von ${money(s.limitCents)} an Verbraucher in anderen EU-Staaten, ${s.year}. Darüber gilt deren Steuer: Melden Sie sich zum One-Stop-Shop an.`,
      `${money(s.netCents)} of ${money(s.limitCents)} to consumers in other EU states in ${s.year}. Above it their VAT applies: register for the One-Stop-Shop.`,
    ),
    remedy: <ToSettings section="tax" />,
  }),
  smallBusinessLimit: (s: Limit & { receivedCents: number }) => ({
    title: s.exceeded
      ? t('Die Kleinunternehmergrenze ist überschritten', 'The small business limit is exceeded')
      : t('Die Kleinunternehmergrenze ist nah', 'The small business limit is near'),
    about: t(
      `${money(s.receivedCents)} von ${money(s.limitCents)} eingenommen, ${s.year}. Darüber müssen Sie Umsatzsteuer berechnen.`,
      `${money(s.receivedCents)} of ${money(s.limitCents)} received in ${s.year}. Above it you must charge VAT.`,
    ),
    remedy: <ToSettings section="tax" />,
  }),
  amendmentToFile: (s: { report: string; period: string; to: string }) => ({
    title: `${nameIn(TAX_RETURNS, s.report)} ${periodName(s.period)}: ${t('Berichtigung abgeben', 'file an amendment')}`,
    about: t(
      'Eine spätere Buchung hat diesen abgeschlossenen Zeitraum verändert.',
      'A later entry has changed this closed period.',
    ),
    remedy: (
      <Go to={addressOf('month-end', { month: s.to.slice(0, 7) })} right="account">
        {t('Zahlen ansehen', 'See the figures')}
      </Go>
    ),
    dismiss: t('Ist abgegeben', 'It is filed'),
  }),
};
