import { FileText } from 'lucide-react';
import { t } from '../core/language.js';
import { addressOf } from '../core/router.js';
import { useSession } from '../core/session.js';
import { LinkButton } from '../ui/button.js';
import { Card, Empty } from '../ui/layout.js';

/** Stands in for the figures until there is a document. */
export function FirstSteps() {
  const { may } = useSession();
  const steps = [
    [
      'settings/seller',
      t('Logo und Kontakt', 'Logo and contact'),
      t('Damit die Rechnung nach Ihnen aussieht.', 'So that the invoice looks like yours.'),
    ],
    [
      'settings/invoices',
      t('Nummern fortführen', 'Continue your numbers'),
      t('Wenn Sie dieses Jahr schon Rechnungen geschrieben haben.', 'If you have already invoiced this year.'),
    ],
    [
      'settings/mail',
      t('E-Mail einrichten', 'Set up e-mail'),
      t('Rechnungen und Mahnungen direkt versenden.', 'Send invoices and reminders from here.'),
    ],
    [
      'shops',
      t('Shop verbinden', 'Connect a shop'),
      t('Stripe, Shopify oder WooCommerce.', 'Stripe, Shopify or WooCommerce.'),
    ],
  ] as const;
  return (
    <>
      <Card>
        <Empty
          icon={FileText}
          title={
            may.issue
              ? t('Alles bereit für Ihre erste Rechnung', 'All set for your first invoice')
              : t('Es gibt noch keine Belege', 'There are no documents yet')
          }
          about={t(
            'Danach sehen Sie hier den Umsatz und was offen ist.',
            'Revenue and what is owed will then show here.',
          )}
          actions={
            may.issue && (
              <LinkButton look="primary" href={addressOf('write')}>
                {t('Erste Rechnung schreiben', 'Write your first invoice')}
              </LinkButton>
            )
          }
        />
      </Card>
      {may.administer && (
        <div className="figures">
          {steps.map(([address, title, about]) => (
            <a key={address} className="card figure" href={addressOf(address)}>
              <b>{title}</b>
              <small>{about}</small>
            </a>
          ))}
        </div>
      )}
    </>
  );
}
