import { Plus } from 'lucide-react';
import { t } from '../core/language.js';
import { addressOf } from '../core/router.js';
import { useSession } from '../core/session.js';
import { LinkButton } from '../ui/button.js';

export function NewInvoiceButton() {
  return (
    useSession().may.issue && (
      <LinkButton look="primary" icon={Plus} href={addressOf('write')}>
        {t('Neue Rechnung', 'New invoice')}
      </LinkButton>
    )
  );
}
