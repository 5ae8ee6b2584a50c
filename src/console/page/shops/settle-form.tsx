import type { Input, Schemas } from 'einmal/client';
import { api } from '../core/api.js';
import { day, money } from '../core/format.js';
import { t } from '../core/language.js';
import { pruned } from '../core/objects.js';
import { fresh, useAnswer } from '../core/queries.js';
import { DocumentLink } from '../documents/links.js';
import { AddressFields } from '../forms/address.js';
import { Confirm } from '../forms/confirm.js';
import { Fields } from '../forms/field.js';
import { Form } from '../forms/form.js';
import { Check, Decimal, Text } from '../forms/inputs.js';
import { DialogButton } from '../ui/dialog.js';
import { Facts, Notice } from '../ui/layout.js';
import { Loaded, Original } from '../ui/loaded.js';
import type { Source } from '../words/names.js';
import { reasonOf } from './reasons.js';
import { defaultVatOf, DefaultVatFields, SuppliesField } from './vat-fields.js';

type Retry = NonNullable<Input<'POST /v1/stripe/sales/{id}/retry'>['body']>;

interface Props {
  source: Source;
  id: string;
}

export const SettleButton = (props: Props) => (
  <DialogButton title={t('Verkauf klären', 'Settle the sale')} dialog={<Settle {...props} />}>
    {t('Klären', 'Settle')}
  </DialogButton>
);

function Settle({ source, id }: Props) {
  const query = useAnswer(`GET /v1/${source}/sales/{id}`, { path: { id } });
  return <Loaded query={fresh(query)}>{(sale) => <SettleForm source={source} sale={sale} />}</Loaded>;
}

function SettleForm({ source, sale }: { source: Source; sale: Schemas['SaleAnswer'] }) {
  const path = { id: sale.id };
  const findings = sale.findings.map(({ reason, detail }) => ({ ...reasonOf(reason), detail }));
  const takes = new Set(findings.flatMap(({ remedies }) => remedies));
  function retry(values: Retry) {
    const body =
      pruned({
        ...values,
        defaultVat: defaultVatOf(values.defaultVat),
        distinctSale: values.distinctSale || undefined,
      }) ?? {};
    return api.call(`POST /v1/${source}/sales/{id}/retry`, { path, body });
  }
  return (
    <Form<Retry>
      values={takes.has('vat') ? { defaultVat: { vatCategory: 'S' } } : {}}
      send={retry}
      submit={t('Erneut prüfen', 'Look again')}
      done={t('Der Verkauf wird erneut geprüft.', 'The sale is being looked at again.')}
    >
      <Facts
        of={[
          [day(sale.soldOn), <strong>{money(sale.totalCents, sale.currency)}</strong>],
          [t('Kunde', 'Customer'), sale.recipientName],
          [t('Bestellung', 'Order'), sale.orderNumber ?? sale.key],
          [
            t('Rechnung', 'Invoice'),
            sale.invoiceNumber && <DocumentLink id={sale.invoiceId} number={sale.invoiceNumber} />,
          ],
        ]}
      />
      {findings.map(({ title, advice, detail }, index) => (
        <Notice key={index} tone="warning">
          <strong>{title}.</strong> {advice}
          <Original>{detail}</Original>
        </Notice>
      ))}
      {takes.size > 0 && (
        <Fields>
          {takes.has('recipient') && (
            <>
              <Text
                name="recipient.name"
                label={t('Name oder Firma', 'Name or company')}
                placeholder={sale.recipientName}
              />
              <AddressFields name="recipient" />
              <Text name="recipient.vatId" label={t('USt-IdNr.', 'VAT ID')} />
            </>
          )}
          {takes.has('vat') && <DefaultVatFields />}
          {takes.has('supplies') && <SuppliesField required />}
          {takes.has('exchangeRate') && (
            <Decimal
              name="exchangeRate"
              label={t(`Kurs: ${sale.currency} je Euro`, `Rate: ${sale.currency} per euro`)}
              places={6}
              required
            />
          )}
          {takes.has('invoice') && (
            <Text name="invoiceId" label={t('Nummer seiner Rechnung', 'Number of its invoice')} />
          )}
          {takes.has('distinct') && (
            <Check name="distinctSale" label={t('Er braucht einen eigenen Beleg', 'It needs a document of its own')} />
          )}
        </Fields>
      )}
      <div className="row">
        <Confirm
          look="plain"
          title={t('Von der Liste nehmen', 'Take it off the list')}
          effect={t(
            'Dafür entsteht dann kein Beleg. Unter Shops bleibt der Verkauf zu sehen.',
            'No document is then issued for it. The sale stays in view under Shops.',
          )}
          run={() => api.call(`POST /v1/${source}/sales/{id}/dismiss`, { path })}
        >
          {t('Von der Liste nehmen', 'Take it off the list')}
        </Confirm>
      </div>
    </Form>
  );
}
