import type { Schemas } from 'einmal/client';
import { api } from '../core/api.js';
import { money } from '../core/format.js';
import { t } from '../core/language.js';
import { useSession } from '../core/session.js';
import { Fields } from '../forms/field.js';
import { Form } from '../forms/form.js';
import { Amount, Day, optionsOf, Select, Text } from '../forms/inputs.js';
import { PAYMENT_METHODS, WRITE_OFF_REASONS } from '../words/names.js';
import type { Document } from './status.js';

type Payment = Schemas['PaymentInput'];

const record = ({ id }: Document, payment: Payment, idempotencyKey: string) =>
  api.call('POST /v1/invoices/{id}/payments', { path: { id }, body: { ...payment, idempotencyKey } });

/** Where money is owed back, the amount is typed without a sign, and recorded as paid out. */
export function PaymentForm({ document }: { document: Document }) {
  const { currency, state } = document;
  const sign = state.openCents < 0 ? -1 : 1;
  const hint =
    sign < 0
      ? t('Was Sie zurückgezahlt haben.', 'What you have paid back.')
      : t('Ein Minus nimmt eine Zahlung zurück.', 'A minus takes a payment back.');
  return (
    <Form<Payment>
      values={{ amountCents: Math.abs(state.openCents) || undefined, method: 'transfer', paidOn: useSession().today }}
      send={({ amountCents, ...rest }, key) =>
        record(document, { ...rest, amountCents: sign < 0 ? -Math.abs(amountCents) : amountCents }, key)
      }
      submit={t('Buchen', 'Record')}
      done={t('Gebucht.', 'Recorded.')}
    >
      <Fields>
        <Amount name="amountCents" label={t('Betrag', 'Amount')} {...{ currency, hint }} signed required span={3} />
        <Day name="paidOn" label={t('Gezahlt am', 'Paid on')} required span={3} />
        <Select name="method" label={t('Zahlungsart', 'Method')} options={optionsOf(PAYMENT_METHODS)} span={3} />
        <Text name="reference" label={t('Vermerk', 'Reference')} span={3} />
      </Fields>
    </Form>
  );
}

export function WriteOffForm({ document }: { document: Document }) {
  const { currency, state } = document;
  return (
    <Form<Payment>
      values={{
        amountCents: state.openCents > 0 ? state.openCents : undefined,
        method: 'writeOff',
        paidOn: useSession().today,
      }}
      send={(values, key) => record(document, values, key)}
      submit={t('Ausbuchen', 'Write off')}
      done={t('Ausgebucht.', 'Written off.')}
    >
      <p>
        {t(
          `Offen sind ${money(state.openCents, currency)}. Ausbuchen mindert Umsatz und Umsatzsteuer. Ein Minus nimmt es zurück.`,
          `${money(state.openCents, currency)} is open. A write-off lowers revenue and VAT. A minus takes one back.`,
        )}
      </p>
      <Fields>
        <Amount name="amountCents" label={t('Betrag', 'Amount')} currency={currency} signed required span={3} />
        <Day name="paidOn" label={t('Datum', 'Date')} required span={3} />
        <Select name="reason" label={t('Grund', 'Reason')} options={optionsOf(WRITE_OFF_REASONS)} required />
      </Fields>
    </Form>
  );
}
