import type { Input } from 'einmal/client';
import type { ReactNode } from 'react';
import { api, SERVICE_URL } from '../core/api.js';
import { t } from '../core/language.js';
import { omit, pruned } from '../core/objects.js';
import { useSession } from '../core/session.js';
import { Fields } from '../forms/field.js';
import { Form } from '../forms/form.js';
import { Day, Decimal, Select, Text, Typed } from '../forms/inputs.js';
import { list } from '../forms/notations.js';
import { Copyable } from '../ui/copy.js';
import { More } from '../ui/layout.js';
import type { Source } from '../words/names.js';
import type { Connection } from './connection.js';
import { defaultVatOf, DefaultVatFields, SuppliesField } from './vat-fields.js';

type Values = Input<'PUT /v1/stripe'>['body'] & Input<'PUT /v1/shopify'>['body'] & Input<'PUT /v1/woocommerce'>['body'];

interface Own {
  isNew: boolean;
  webhookUrl: string;
}

const kept = (isNew: boolean) => ({ required: isNew, placeholder: isNew ? undefined : t('unverändert', 'unchanged') });

const Secret = ({ name, label, isNew }: { name: string; label: string; isNew: boolean }) => (
  <Text type="password" {...{ name, label }} {...kept(isNew)} />
);

const Webhook = ({ isNew, webhookUrl }: Own) => (
  <>
    <Copyable label={t('Webhook-Adresse', 'Webhook address')} text={webhookUrl} />
    <Typed
      name="webhookSecrets"
      notation={list}
      type="password"
      label={t('Webhook-Geheimnis', 'Webhook secret')}
      {...kept(isNew)}
    />
  </>
);

const IssueWhen = () => (
  <Select
    name="issueWhen"
    label={t('Rechnung ausstellen', 'Issue the invoice')}
    span={3}
    options={[
      ['paid', t('bei Zahlung', 'on payment')],
      ['fulfilled', t('bei Versand', 'on fulfilment')],
    ]}
  />
);

const OWN_FIELDS: Record<Source, (props: Own) => ReactNode> = {
  stripe: (own) => (
    <>
      <p className="quiet">
        {t(
          'Legen Sie bei Stripe einen eingeschränkten Schlüssel an, der nur lesen darf, und einen Webhook für Checkout, Payment Intents, Invoices, Charges, Refunds, Disputes und Credit Notes. Schalten Sie dort den Versand eigener Rechnungen ab.',
          "At Stripe, create a restricted key that may only read, and a webhook for Checkout, payment intents, invoices, charges, refunds, disputes and credit notes. Switch off Stripe's own invoice e-mails.",
        )}
      </p>
      <Secret name="apiKey" label={t('Eingeschränkter Schlüssel', 'Restricted key')} isNew={own.isNew} />
      <Webhook {...own} />
      <Select
        name="issuer"
        label={t('Rechnungen entstehen', 'Invoices come')}
        span={3}
        options={[
          ['stripe', t('aus Stripe', 'from Stripe')],
          ['shop', t('über die API', 'through the API')],
        ]}
      />
    </>
  ),
  shopify: ({ isNew }) => (
    <>
      <p className="quiet">
        {t(
          'Legen Sie bei Shopify eine eigene App an, die Bestellungen und Kunden lesen darf, und installieren Sie sie im Shop.',
          'At Shopify, create an app of your own that may read orders and customers, and install it in the shop.',
        )}
      </p>
      <Text
        name="url"
        label={t('Adresse des Shops', "The shop's address")}
        placeholder="https://….myshopify.com"
        required
      />
      <Text name="clientId" label="Client ID" />
      <Text name="clientSecret" type="password" label="Client secret" placeholder={kept(isNew).placeholder} />
      <IssueWhen />
    </>
  ),
  woocommerce: (own) => (
    <>
      <p className="quiet">
        {t(
          'Legen Sie in WooCommerce unter Einstellungen › Erweitert einen REST-API-Schlüssel zum Lesen an, und zwei Webhooks mit demselben Geheimnis: „Bestellung erstellt“ und „Bestellung aktualisiert“.',
          'In WooCommerce, under Settings › Advanced, create a REST API key for reading, and two webhooks with the same secret: “Order created” and “Order updated”.',
        )}
      </p>
      <Text name="url" label={t('Adresse des Shops', "The shop's address")} placeholder="https://" required />
      <Secret name="consumerKey" label="Consumer key" isNew={own.isNew} />
      <Secret name="consumerSecret" label="Consumer secret" isNew={own.isNew} />
      <Webhook {...own} />
      <IssueWhen />
    </>
  ),
};

export function ConnectionForm({ source, connection }: { source: Source; connection: Connection | null }) {
  const { tenant, today } = useSession();
  const webhookUrl = connection?.webhookUrl ?? `${SERVICE_URL}v1/${source}/webhook/${tenant.id}`;
  const settings = omit(connection ?? {}, ['webhookPath', 'webhookUrl', 'webhook', 'syncedUntil', 'problem']);
  const defaults = source === 'stripe' ? { issuer: 'stripe' } : { issueWhen: 'paid' };
  const OwnFields = OWN_FIELDS[source];
  return (
    <Form<Values>
      values={{ startsOn: today, ...defaults, ...settings } as Values}
      send={(values) =>
        api.call(`PUT /v1/${source}`, { body: pruned({ ...values, defaultVat: defaultVatOf(values.defaultVat) })! })
      }
      submit={connection ? t('Speichern', 'Save') : t('Verbinden', 'Connect')}
      done={t('Die Verbindung ist gespeichert.', 'The connection is saved.')}
    >
      <Fields>
        <OwnFields isNew={!connection} webhookUrl={webhookUrl} />
        <Day name="startsOn" label={t('Verkäufe ab', 'Sales from')} required span={3} />
      </Fields>
      <More title={t('Steuer und Weiteres', 'VAT and more')}>
        <Fields>
          <SuppliesField />
          <DefaultVatFields />
          {source === 'stripe' && (
            <Decimal
              name="graceSeconds"
              label={t('Auf Checkout oder Invoice warten', 'Wait for a session or invoice')}
              unit="s"
              placeholder="600"
            />
          )}
          {source === 'shopify' && (
            <Text
              name="accessToken"
              type="password"
              label={t('Access token einer älteren App', 'Access token of an older app')}
            />
          )}
          {source === 'shopify' && (
            <Typed
              name="webhookSecrets"
              notation={list}
              type="password"
              label={t('Webhook-Geheimnis', 'Webhook secret')}
            />
          )}
        </Fields>
      </More>
    </Form>
  );
}
