import type { Schemas } from 'einmal/client';
import { day, joined, money } from '../core/format.js';
import { nameIn, t, type Words } from '../core/language.js';
import { Card, Notice, type Tone } from '../ui/layout.js';
import { Table, Two } from '../ui/table.js';
import { PAYMENT_METHODS, WRITE_OFF_REASONS } from '../words/names.js';
import { DocumentLink } from './links.js';
import { kindName, Status, type Document } from './status.js';

export const VAT_ID_CHECKS: Record<Schemas['VatIdCheck']['status'], [Tone, ...Words]> = {
  pending: ['neutral', 'Die USt-IdNr. wird noch geprüft.', 'The VAT ID is still being checked.'],
  valid: ['good', 'Die USt-IdNr. ist bestätigt.', 'The VAT ID is confirmed.'],
  invalid: ['warning', 'Die USt-IdNr. ist ungültig.', 'The VAT ID is not valid.'],
};

function paymentName({ method, reason, amountCents, carriedOver }: Schemas['Payment']): string {
  if (carriedOver) return t('Übertrag', 'Carried over');
  if (method === 'writeOff') return reason ? nameIn(WRITE_OFF_REASONS, reason) : t('Ausgebucht', 'Written off');
  return joined([amountCents < 0 && t('Erstattung', 'Refund'), nameIn(PAYMENT_METHODS, method)], ', ');
}

/** From an invoice's total to what is open. */
export function Account({ document }: { document: Document }) {
  const { state, currency, totals, issueDate } = document;
  const movements = [
    ...state.corrections.map((correction) => ({
      on: correction.issueDate,
      name: (
        <>
          {kindName(correction)} <DocumentLink {...correction} />
        </>
      ),
      reference: undefined,
      cents: -correction.grossCents,
    })),
    ...state.payments.map((payment) => ({
      on: payment.paidOn,
      name: paymentName(payment),
      reference: payment.reference?.replace(/^bank:.*/, t('Kontoauszug', 'Bank statement')),
      cents: -payment.amountCents,
    })),
  ].sort((one, other) => one.on.localeCompare(other.on));
  const total = {
    on: issueDate,
    name: t('Rechnungsbetrag', 'Invoice total'),
    reference: undefined,
    cents: totals.grossCents,
  };
  const check = state.vatIdCheck && VAT_ID_CHECKS[state.vatIdCheck.status];
  return (
    <Card title={t('Stand', 'Balance')} actions={<Status document={document} />}>
      <Table
        rows={[total, ...movements]}
        columns={[
          [
            t('Vorgang', 'Entry'),
            ({ name, on, reference }) => <Two below={joined([day(on), reference])}>{name}</Two>,
            'text',
          ],
          [t('Betrag', 'Amount'), ({ cents }) => money(cents, currency), 'amount'],
        ]}
        foot={[
          state.openCents < 0 ? t('Zu erstatten', 'To refund') : t('Offen', 'Open'),
          money(Math.abs(state.openCents), currency),
        ]}
      />
      {check && <Notice tone={check[0]}>{t(check[1], check[2])}</Notice>}
    </Card>
  );
}
