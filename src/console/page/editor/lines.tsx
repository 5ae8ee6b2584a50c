import { useFormContext, useWatch } from 'react-hook-form';
import { reader } from '../core/api.js';
import { money } from '../core/format.js';
import { t } from '../core/language.js';
import { omit } from '../core/objects.js';
import { useSession } from '../core/session.js';
import { Fields } from '../forms/field.js';
import { Amount, Check, Decimal, optionsOf, Select, Text } from '../forms/inputs.js';
import { Rows } from '../forms/rows.js';
import { Suggest } from '../forms/suggest.js';
import { Card, More } from '../ui/layout.js';
import { SUPPLIES, UNITS } from '../words/names.js';
import { goesAbroad, lineValuesOf, newLine, type InvoiceValues, type LineValues } from './values.js';
import { holdsForAnyBuyer, taxCaseOf, vatOptions } from './vat-choice.js';

const useCurrency = () => useWatch<InvoiceValues, 'currency'>({ name: 'currency' }) ?? 'EUR';

export function Lines() {
  const { getValues } = useFormContext<InvoiceValues>();
  const { smallBusiness } = useSession().settings.seller;
  const like = (last?: LineValues) => ({ ...newLine(last?.vat), supply: last?.supply });
  return (
    <Card
      title={t('Positionen', 'Items')}
      actions={!smallBusiness && <Check name="pricesIncludeVat" label={t('Preise mit Steuer', 'Prices include VAT')} />}
    >
      <Rows
        name="lines"
        title={t('Position', 'Item')}
        add={t('Position hinzufügen', 'Add an item')}
        least={1}
        blank={() => like(getValues('lines').at(-1))}
      >
        {(_, index) => <Line index={index} />}
      </Rows>
      <More
        title={t('Rabatt und Versandkosten', 'Discounts and shipping')}
        open={!!(getValues('discounts')?.length || getValues('charges')?.length)}
      >
        <Adjustments name="discounts" title={t('Rabatt', 'Discount')} add={t('Rabatt hinzufügen', 'Add a discount')} />
        <Adjustments
          name="charges"
          title={t('Versand', 'Shipping')}
          add={t('Versand oder Zuschlag hinzufügen', 'Add shipping or a charge')}
        />
      </More>
    </Card>
  );
}

function Line({ index }: { index: number }) {
  const { settings } = useSession();
  const { getValues, reset } = useFormContext<InvoiceValues>();
  const path = `lines.${index}` as const;
  const currency = useCurrency();
  const [chosen, country, shipCountry, isGross] = useWatch({
    name: [`${path}.vat`, 'recipient.country', 'shipTo.country', 'pricesIncludeVat'],
  }) as [string?, string?, string?, boolean?];
  const vat = chosen ?? '';
  const isAbroad = goesAbroad({ recipient: { country }, shipTo: { country: shipCountry } });
  const { description, discountPercent, discountCents, priceBaseQuantity } = getValues(path) ?? {};

  async function find(q: string, signal: AbortSignal) {
    return (await reader.call('GET /v1/suggestions/lines', { query: { q }, signal })).data;
  }
  function take(earlier: Awaited<ReturnType<typeof find>>[number]) {
    const values = getValues();
    // A net price is no gross price. The first line decides which the invoice has; later ones bring only a price that fits.
    const pricesIncludeVat = values.lines.length === 1 ? earlier.pricesIncludeVat : !!values.pricesIncludeVat;
    const fits = earlier.pricesIncludeVat === pricesIncludeVat && earlier.currency === currency;
    const known = lineValuesOf(omit(earlier, ['currency', 'pricesIncludeVat']), false);
    const line = {
      ...known,
      vat: holdsForAnyBuyer(known.vat) ? known.vat : undefined,
      quantity: values.lines[index]?.quantity,
      unitPriceCents: fits ? earlier.unitPriceCents : undefined,
    };
    reset({ ...values, pricesIncludeVat, lines: values.lines.with(index, line) });
    requestAnimationFrame(() => document.getElementsByName(`${path}.quantity`)[0]?.focus());
  }
  const supply = (
    <Select
      name={`${path}.supply`}
      label={t('Art der Leistung', 'Kind of supply')}
      options={[[null, settings.supplies ? t('Wie eingestellt', 'As in the settings') : ''], ...optionsOf(SUPPLIES)]}
    />
  );
  return (
    <>
      <Fields>
        <Suggest
          name={`${path}.name`}
          label={t('Bezeichnung', 'Description')}
          required
          source="lines"
          find={find}
          textOf={({ name }) => name}
          about={(line) =>
            `${money(line.unitPriceCents, line.currency)} ${line.pricesIncludeVat ? t('brutto', 'gross') : t('netto', 'net')}`
          }
          onPick={take}
        />
      </Fields>
      <div className="line-figures">
        <Decimal name={`${path}.quantity`} label={t('Menge', 'Quantity')} places={6} signed required />
        <Select name={`${path}.unitCode`} label={t('Einheit', 'Unit')} options={optionsOf(UNITS)} />
        <Amount
          name={`${path}.unitPriceCents`}
          label={isGross ? t('Preis brutto', 'Gross price') : t('Preis netto', 'Net price')}
          currency={currency}
          required
        />
        <Select
          name={`${path}.vat`}
          label={t('Steuer', 'VAT')}
          options={vatOptions(settings, vat, isAbroad)}
          required
        />
      </div>
      {isAbroad && supply}
      <TaxDetails path={path} taxCase={taxCaseOf(vat)} />
      <More
        title={t('Text, Rabatt, Artikelnummer', 'Text, discount, item number')}
        open={!!(description || discountPercent || discountCents || priceBaseQuantity)}
      >
        <Fields>
          <Text name={`${path}.description`} label={t('Beschreibung', 'Further text')} rows={2} />
          <Decimal
            name={`${path}.discountPercent`}
            label={t('Rabatt in Prozent', 'Discount in percent')}
            places={2}
            unit="%"
            span={3}
          />
          <Amount
            name={`${path}.discountCents`}
            label={t('Rabatt als Betrag', 'Discount as an amount')}
            currency={currency}
            span={3}
          />
          <Text name={`${path}.sku`} label={t('Artikelnummer', 'Item number')} span={3} />
          <Decimal
            name={`${path}.priceBaseQuantity`}
            label={t('Preis gilt für Menge', 'Price is per quantity of')}
            places={6}
            placeholder="1"
            span={3}
          />
          {!isAbroad && supply}
        </Fields>
      </More>
    </>
  );
}

function TaxDetails({ path, taxCase }: { path: string; taxCase?: string }) {
  const currency = useCurrency();
  if (taxCase === 'exempt') {
    return (
      <Text
        name={`${path}.exemptionReason`}
        label={t('Grund der Steuerbefreiung', 'Reason for the exemption')}
        placeholder="§ 4 Nr. 21 UStG"
        required
      />
    );
  }
  return (
    taxCase === 'margin' && (
      <Fields>
        <Amount
          name={`${path}.purchasePriceCents`}
          label={t('Einkaufspreis je Einheit', 'Purchase price per unit')}
          hint={t('Steht nicht auf der Rechnung.', 'The invoice does not show it.')}
          currency={currency}
          required
          span={3}
        />
        <Select
          name={`${path}.marginKind`}
          label={t('Art', 'Kind')}
          span={3}
          options={[
            [null, t('Gebrauchtgegenstände', 'Second-hand goods')],
            ['art', t('Kunstgegenstände', 'Works of art')],
            ['antiques', t('Sammlungsstücke und Antiquitäten', "Collectors' items and antiques")],
          ]}
        />
      </Fields>
    )
  );
}

function Adjustments({ name, title, add }: { name: string; title: string; add: string }) {
  const currency = useCurrency();
  return (
    <Rows {...{ name, title, add }} blank={() => ({ reason: title })}>
      {(path) => (
        <Fields>
          <Text name={`${path}.reason`} label={t('Bezeichnung', 'Description')} required span={2} />
          <Amount name={`${path}.amountCents`} label={t('Betrag', 'Amount')} currency={currency} span={2} />
          <Decimal name={`${path}.percent`} label={t('oder Prozent', 'or percent')} places={2} unit="%" span={2} />
        </Fields>
      )}
    </Rows>
  );
}
