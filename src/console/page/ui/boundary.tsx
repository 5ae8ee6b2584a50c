import { Component, type ReactNode } from 'react';
import { t } from '../core/language.js';
import { Button } from './button.js';
import { Notice } from './layout.js';

/** Keeps the page from going blank when a screen's file cannot be fetched, as in an outage or after an upgrade. */
export class Boundary extends Component<{ children: ReactNode }, { hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError = () => ({ hasFailed: true });

  override render() {
    if (!this.state.hasFailed) return this.props.children;
    return (
      <Notice tone="bad" actions={<Button onClick={() => location.reload()}>{t('Neu laden', 'Reload')}</Button>}>
        {t('Diese Seite ließ sich nicht anzeigen.', 'This screen could not be shown.')}
      </Notice>
    );
  }
}
