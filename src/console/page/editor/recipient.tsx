import { useFormContext, useWatch } from 'react-hook-form';
import { reader } from '../core/api.js';
import { t } from '../core/language.js';
import { pruned } from '../core/objects.js';
import { addressLines } from '../documents/paper.js';
import { AddressFields } from '../forms/address.js';
import { Fields } from '../forms/field.js';
import { Check, Text } from '../forms/inputs.js';
import { Suggest } from '../forms/suggest.js';
import { Card, More } from '../ui/layout.js';
import { type InvoiceValues } from './values.js';

export function Recipient() {
  const { getValues, reset } = useFormContext<InvoiceValues>();
  const [country, shipTo] = useWatch<InvoiceValues, ['recipient.country', 'shipTo']>({
    name: ['recipient.country', 'shipTo'],
  });
  return (
    <Card title={t('Empfänger', 'Recipient')}>
      <Fields>
        <Suggest
          name="recipient.name"
          label={t('Name oder Firma', 'Name or company')}
          source="recipients"
          find={async (q, signal) =>
            (await reader.call('GET /v1/suggestions/recipients', { query: { q }, signal })).data
          }
          textOf={({ name }) => name ?? ''}
          about={(recipient) => addressLines(recipient).slice(1).join(', ')}
          // The whole recipient goes, so that no field of the one before is left over.
          onPick={(recipient) => reset({ ...getValues(), recipient })}
        />
        <AddressFields name="recipient" />
        <Text name="recipient.email" type="email" label={t('E-Mail', 'E-mail')} span={3} />
        <Text name="recipient.vatId" label={t('USt-IdNr.', 'VAT ID')} span={3} />
        {country !== 'DE' && (
          <Check
            name="recipient.business"
            label={t('Unternehmen, auch ohne USt-IdNr.', 'A business, even without a VAT ID')}
          />
        )}
      </Fields>
      <More
        title={t('Kundennummer, Ansprechpartner, Lieferanschrift', 'Customer number, contact, delivery address')}
        open={!!pruned(shipTo)}
      >
        <Fields>
          <Text name="recipient.customerNumber" label={t('Kundennummer', 'Customer number')} span={3} />
          <Text name="recipient.contact.name" label={t('Ansprechpartner', 'Contact')} span={3} />
        </Fields>
        <fieldset className="fields">
          <legend>{t('Abweichende Lieferanschrift', 'Another delivery address')}</legend>
          <Text name="shipTo.name" label={t('Lieferung an', 'Deliver to')} />
          <AddressFields name="shipTo" />
        </fieldset>
      </More>
    </Card>
  );
}
