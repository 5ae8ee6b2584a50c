import { useFormContext, useWatch } from 'react-hook-form';
import { EU_COUNTRIES } from '../../../domain/codes.js';
import { api, reader } from '../core/api.js';
import { t } from '../core/language.js';
import { pruned } from '../core/objects.js';
import { addressLines } from '../documents/paper.js';
import { VAT_ID_CHECKS } from '../documents/account.js';
import { AddressFields } from '../forms/address.js';
import { Fields } from '../forms/field.js';
import { Check, Text } from '../forms/inputs.js';
import { Suggest } from '../forms/suggest.js';
import { Action } from '../ui/button.js';
import { Card, More } from '../ui/layout.js';
import { toast } from '../ui/toast.js';
import { type InvoiceValues } from './values.js';

export function Recipient() {
  const { getValues, reset } = useFormContext<InvoiceValues>();
  const [country, shipTo] = useWatch<InvoiceValues, ['recipient.country', 'shipTo']>({
    name: ['recipient.country', 'shipTo'],
  });
  const vatId = useWatch<InvoiceValues, 'recipient.vatId'>({ name: 'recipient.vatId' });
  async function checkVatId() {
    const { status } = await api.call('POST /v1/vat-id-checks', { body: { vatId: vatId! } });
    const [tone, ...words] = VAT_ID_CHECKS[status];
    toast(t(...words), tone === 'good' ? tone : 'warning');
  }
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
        {country !== 'DE' && vatId && EU_COUNTRIES.has(country ?? '') && (
          <div>
            <Action key={vatId} run={checkVatId}>
              {t('USt-IdNr. jetzt prüfen', 'Check the VAT ID now')}
            </Action>
          </div>
        )}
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
