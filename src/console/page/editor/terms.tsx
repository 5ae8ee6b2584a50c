import type { ReactNode } from 'react';
import { useFormContext, useWatch } from 'react-hook-form';
import { CURRENCY_CODES } from '../../../domain/codes.js';
import { t } from '../core/language.js';
import { pruned } from '../core/objects.js';
import { useSession } from '../core/session.js';
import { Fields } from '../forms/field.js';
import { Day, Decimal, optionsOf, Select, Text, type Option } from '../forms/inputs.js';
import { Card, More } from '../ui/layout.js';
import { LANGUAGES } from '../words/names.js';
import { retyped } from './currency.js';
import { type InvoiceValues } from './values.js';

interface Props {
  /** The dates, which an invoice and a schedule give in different ways. */
  children: ReactNode;
  payment?: ReactNode;
  more?: ReactNode;
}

export function Terms({ children, payment, more }: Props) {
  const { getValues, reset } = useFormContext<InvoiceValues>();
  const has = (...names: (keyof InvoiceValues)[]) => names.some((name) => pruned(getValues(name)));
  const currency = useWatch<InvoiceValues, 'currency'>({ name: 'currency' });
  const series = useSession().series.filter((name) => name !== 'correction');
  function changeCurrency(to: string) {
    // A rate belongs to the currency for which it was typed.
    reset({ ...retyped(getValues(), currency ?? 'EUR', to), exchangeRate: null });
  }
  return (
    <Card title={t('Angaben', 'Details')}>
      <Fields>
        {children}
        <Text name="note" label={t('Text auf der Rechnung', 'Text on the invoice')} rows={2} />
      </Fields>
      <More
        title={t('Zahlung, Skonto, Lastschrift', 'Payment, cash discount, direct debit')}
        open={has('cashDiscount', 'directDebit', 'paymentTerms', 'paidBy', 'deducts')}
      >
        <Fields>
          {payment}
          <Decimal name="cashDiscount.percent" label={t('Skonto', 'Cash discount')} places={2} unit="%" span={3} />
          <Decimal
            name="cashDiscount.days"
            label={t('Skontofrist', 'Discount period')}
            unit={t('Tage', 'days')}
            span={3}
          />
          <Text name="paymentTerms" label={t('Zahlungsbedingungen als Text', 'Payment terms in words')} />
          <Text name="directDebit.iban" label={t('Lastschrift von IBAN', 'Direct debit from IBAN')} />
          <Text name="directDebit.mandateId" label={t('Mandatsreferenz', 'Mandate reference')} span={3} />
          <Day name="directDebit.signedOn" label={t('Mandat erteilt am', 'Mandate signed on')} span={3} />
        </Fields>
      </More>
      <More
        title={t('Referenzen, Sprache, Währung, XRechnung', 'References, language, currency, XRechnung')}
        open={has('buyerReference', 'orderReference', 'format') || currency !== 'EUR'}
      >
        <Fields>
          <Text name="orderReference" label={t('Bestellnummer', 'Order number')} span={3} />
          <Text
            name="buyerReference"
            label={t('Leitweg-ID oder Zeichen des Kunden', "Leitweg-ID or buyer's reference")}
            span={3}
          />
          <Text name="contractReference" label={t('Vertrag', 'Contract')} span={2} />
          <Text name="projectReference" label={t('Projekt', 'Project')} span={2} />
          <Text name="supplierNumber" label={t('Lieferantennummer', 'Supplier number')} span={2} />
          <Select
            name="language"
            label={t('Sprache', 'Language')}
            options={[[null, t('Wie eingestellt', 'As in the settings')], ...optionsOf(LANGUAGES)]}
            span={3}
          />
          <Select
            name="format"
            label="Format"
            span={3}
            options={[
              [null, t('PDF mit E-Rechnung (ZUGFeRD)', 'PDF with e-invoice (ZUGFeRD)')],
              ['xrechnung', 'XRechnung'],
            ]}
          />
          <Select
            name="currency"
            label={t('Währung', 'Currency')}
            options={[...CURRENCY_CODES].map((code): Option => [code, code])}
            onPick={changeCurrency}
            span={3}
          />
          {currency !== 'EUR' && (
            <Decimal
              name="exchangeRate"
              label={t(`Kurs: ${currency} je Euro`, `Rate: ${currency} per euro`)}
              hint={t('Leer: Kurs der EZB.', "Empty: the ECB's rate.")}
              places={6}
              span={3}
            />
          )}
          {series.length > 1 && (
            <Select
              name="series"
              label={t('Nummernkreis', 'Number series')}
              options={series.map((name): Option => [name, name])}
              span={3}
            />
          )}
          {more}
        </Fields>
      </More>
    </Card>
  );
}
