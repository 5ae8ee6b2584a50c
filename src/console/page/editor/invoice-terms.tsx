import { t } from '../core/language.js';
import { useSession } from '../core/session.js';
import { Day, optionsOf, Select, Typed } from '../forms/inputs.js';
import { list } from '../forms/notations.js';
import { PAYMENT_METHODS } from '../words/names.js';
import { Attachments } from './attachments.js';
import { Terms } from './terms.js';

/** The terms of a single invoice. A replacement keeps the kind and the payments of the one before. */
export function InvoiceTerms({ isReplacement }: { isReplacement: boolean }) {
  const days = useSession().settings.paymentTermsDays;
  const payment = !isReplacement && (
    <>
      <Select
        name="paidBy"
        label={t('Schon bezahlt?', 'Already paid?')}
        options={[[null, t('Noch nicht', 'Not yet')], ...optionsOf(PAYMENT_METHODS)]}
      />
      <Select
        name="type"
        label={t('Art', 'Kind')}
        span={3}
        options={[
          [null, t('Rechnung', 'Invoice')],
          ['downPayment', t('Anzahlungsrechnung', 'Down payment invoice')],
        ]}
      />
      <Typed
        name="deducts"
        notation={list}
        label={t('Anzahlungen abziehen', 'Deduct down payments')}
        hint={t('Die Nummern der Anzahlungsrechnungen.', 'The numbers of their invoices.')}
        span={3}
      />
    </>
  );
  return (
    <Terms payment={payment} more={<Attachments />}>
      <Day name="issueDate" label={t('Rechnungsdatum', 'Invoice date')} placeholder={t('heute', 'today')} span={3} />
      <Day
        name="dueDate"
        label={t('Fällig am', 'Due on')}
        {...(days !== undefined && { placeholder: t(`nach ${days} Tagen`, `after ${days} days`) })}
        span={3}
      />
      <Day name="servicePeriod.from" label={t('Zeitraum von', 'Period from')} span={2} />
      <Day name="servicePeriod.to" label={t('Zeitraum bis', 'Period to')} span={2} />
      <Day
        name="deliveryDate"
        label={t('Lieferdatum', 'Supplied on')}
        placeholder={t('wie oben', 'as above')}
        span={2}
      />
    </Terms>
  );
}
