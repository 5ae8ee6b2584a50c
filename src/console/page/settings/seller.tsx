import { t } from '../core/language.js';
import { useAnswer } from '../core/queries.js';
import { Fields, useField } from '../forms/field.js';
import { Text } from '../forms/inputs.js';
import { Button } from '../ui/button.js';
import { dataUrlOf, FileButton } from '../ui/file-button.js';
import { Card } from '../ui/layout.js';
import { RareSellerFields } from './rare-seller-fields.js';
import { SellerAddress, SellerTaxNumbers } from './seller-fields.js';
import { SettingsForm, type Settings } from './settings-form.js';

export function SellerSettings({ seller: { logoSha256, ...seller } }: Settings) {
  return (
    // The stored logo is known only by its hash. That stands in for it, and is never sent, since it does not change.
    <SettingsForm values={{ seller: { ...seller, logo: logoSha256, accentColor: seller.accentColor ?? '#1F3A5F' } }}>
      <Card
        title={t('Anschrift und Steuernummern', 'Address and tax numbers')}
        about={t(
          'Gilt für neue Belege. Ausgestellte bleiben, wie sie sind.',
          'Holds for new documents. Issued ones stay as they are.',
        )}
      >
        <Fields>
          <SellerAddress />
          <SellerTaxNumbers />
        </Fields>
      </Card>
      <Card title={t('Kontakt und Bank', 'Contact and bank')}>
        <Fields>
          <Text name="seller.contactName" label={t('Ansprechpartner', 'Contact')} />
          <Text name="seller.email" type="email" label={t('E-Mail', 'E-mail')} span={3} />
          <Text name="seller.phone" type="tel" label={t('Telefon', 'Phone')} span={3} />
          <Text name="seller.iban" label="IBAN" span={4} />
          <Text name="seller.bic" label="BIC" span={2} />
          <Text
            name="seller.accountName"
            label={t('Kontoinhaber, falls abweichend', 'Account holder, if another')}
            span={3}
          />
          <Text
            name="seller.creditorId"
            label={t('Gläubiger-ID für Lastschriften', 'Creditor ID for direct debits')}
            span={3}
          />
        </Fields>
      </Card>
      <Card title={t('Briefkopf', 'Letterhead')}>
        <Fields>
          <Logo />
          <Text name="seller.accentColor" type="color" label={t('Akzentfarbe', 'Accent colour')} span={2} />
          <Text
            name="seller.legalNotice"
            label={t('Fußzeile', 'Footer')}
            hint={t('Etwa Registergericht und Geschäftsführung.', 'Such as the register court and the directors.')}
            rows={2}
          />
        </Fields>
      </Card>
      <RareSellerFields />
    </SettingsForm>
  );
}

function Logo() {
  const { value, setValue, control, note } = useField({
    name: 'seller.logo',
    label: 'Logo',
    hint: t('PNG oder JPEG, bis 512 KB.', 'PNG or JPEG, up to 512 KB.'),
  });
  const logo = value as string | null | undefined;
  const stored = useAnswer('GET /v1/settings/logo').data?.logo;
  const image = logo?.startsWith('data:') ? logo : logo && stored;
  return (
    <div className="field span-4">
      <label htmlFor={control.id}>Logo</label>
      <div className="row">
        {image && <img className="logo" src={image} alt="" />}
        <FileButton
          id={control.id}
          name={control.name}
          aria-describedby={control['aria-describedby']}
          accept="image/png,image/jpeg"
          mostMiB={0.5}
          take={async ([file]) => setValue(await dataUrlOf(file!))}
        >
          {logo ? t('Ersetzen', 'Replace') : t('Auswählen', 'Choose')}
        </FileButton>
        {logo && (
          <Button look="plain" onClick={() => setValue(null)}>
            {t('Entfernen', 'Remove')}
          </Button>
        )}
      </div>
      {note}
    </div>
  );
}
