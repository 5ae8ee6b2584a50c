import type { Invoice, Schemas } from 'einmal/client';
import { useState } from 'react';
import { api } from '../core/api.js';
import { decimal, money } from '../core/format.js';
import { t } from '../core/language.js';
import { useSession } from '../core/session.js';
import { Fields } from '../forms/field.js';
import { Form } from '../forms/form.js';
import { Amount, Check, Day, Decimal, optionsOf, Select, Text } from '../forms/inputs.js';
import { Choices } from '../ui/layout.js';
import { PAYMENT_METHODS } from '../words/names.js';
import { documentAddress } from './links.js';
import type { Document } from './status.js';

interface Values {
  issueDate: string;
  reason?: string;
  refundMethod?: Schemas['PaymentMethod'];
  grossCents?: number;
  quantities?: (number | null)[];
  charges?: boolean[];
}

const commonOf = ({ issueDate, reason, refundMethod: method }: Values, idempotencyKey: string) => ({
  idempotencyKey,
  issueDate,
  reason,
  refund: method ? { method } : undefined,
});

const open = ({ id }: Invoice) => location.assign(documentAddress(id));

function CommonFields({ document: { state } }: { document: Document }) {
  return (
    <>
      <Text name="reason" label={t('Grund', 'Reason')} span={4} />
      <Day name="issueDate" label={t('Datum', 'Date')} required span={2} />
      {state.payments.length > 0 && (
        <Select
          name="refundMethod"
          label={t('Geld schon zurückgezahlt?', 'Money already paid back?')}
          options={[[null, t('Noch nicht', 'Not yet')], ...optionsOf(PAYMENT_METHODS)]}
        />
      )}
    </>
  );
}

export function CancelForm({ document }: { document: Document }) {
  const { id, number, totals, state, currency } = document;
  const left = money(totals.grossCents - state.creditedCents, currency);
  return (
    <Form<Values, Invoice>
      values={{ issueDate: useSession().today }}
      send={(values, key) =>
        api.call('POST /v1/invoices/{id}/cancellation', { path: { id }, body: commonOf(values, key) })
      }
      submit={t('Stornorechnung ausstellen', 'Issue the cancellation')}
      danger
      then={open}
    >
      <p>
        {t(
          `Eine Stornorechnung über ${left} hebt ${number} auf. Das lässt sich nicht zurücknehmen.`,
          `A cancellation for ${left} reverses ${number}. This cannot be undone.`,
        )}
      </p>
      <Fields>
        <CommonFields document={document} />
      </Fields>
    </Form>
  );
}

function itemsOf({ quantities = [], charges = [] }: Values): Schemas['CreditItemInput'][] {
  return [
    ...quantities.flatMap((quantity, line) => (quantity ? [{ line, quantity }] : [])),
    ...charges.flatMap((isChosen, charge) => (isChosen ? [{ charge }] : [])),
  ];
}

export function CreditForm({ document }: { document: Document }) {
  const { id, lines, charges, currency } = document;
  const [by, setBy] = useState<'amount' | 'items'>('amount');
  const [sent, setSent] = useState<Schemas['CreditItemInput'][]>([]);
  function send(values: Values, key: string) {
    const what = by === 'amount' ? { grossCents: values.grossCents } : { items: itemsOf(values) };
    setSent(what.items ?? []);
    return api.call('POST /v1/invoices/{id}/credit-notes', {
      path: { id },
      body: { ...commonOf(values, key), ...what },
    });
  }
  function fieldOf(path: string) {
    const [, index] = /^items\.(\d+)/.exec(path) ?? [];
    const item = sent[Number(index)];
    if (!item) return path.startsWith('items') ? 'quantities' : path;
    return item.line === undefined ? `charges.${item.charge}` : `quantities.${item.line}`;
  }
  return (
    <Form<Values, Invoice>
      values={{ issueDate: useSession().today }}
      {...{ send, fieldOf }}
      submit={t('Korrektur ausstellen', 'Issue the credit note')}
      then={open}
    >
      <Choices
        label={t('Gutschreiben', 'Credit')}
        value={by}
        onChange={setBy}
        options={[
          ['amount', t('Einen Betrag', 'An amount')],
          ['items', t('Positionen', 'Items')],
        ]}
      />
      <Fields>
        {by === 'amount' && (
          <Amount
            name="grossCents"
            label={t('Betrag mit Steuer', 'Amount with VAT')}
            hint={t('Er wird auf die Steuersätze der Rechnung verteilt.', "It is spread over the invoice's VAT rates.")}
            currency={currency}
            required
          />
        )}
        {by === 'items' &&
          lines.map(({ name, quantity }, index) => (
            <Decimal
              key={index}
              name={`quantities.${index}`}
              label={name}
              places={6}
              unit={`${t('von', 'of')} ${decimal(quantity)}`}
            />
          ))}
        {by === 'items' &&
          charges.map(({ reason, amountCents }, index) => (
            <Check key={index} name={`charges.${index}`} label={`${reason}, ${money(amountCents, currency)}`} />
          ))}
        <CommonFields document={document} />
      </Fields>
    </Form>
  );
}
