import { readFileSync } from 'node:fs';
import type { INestApplication } from '@nestjs/common';
import { SwaggerModule, type OpenAPIObject } from '@nestjs/swagger';

/** `open-api/generate.ts` writes it during `npm run build`. */
export const DOCUMENT_FILE = new URL('open-api/openapi.json', import.meta.url);

export function serveOpenApi(app: INestApplication): void {
  SwaggerModule.setup('docs', app, () => JSON.parse(readFileSync(DOCUMENT_FILE, 'utf8')) as OpenAPIObject, {
    jsonDocumentUrl: 'openapi.json',
    raw: ['json'],
    customSiteTitle: 'einmal API',
    // Swagger UI would otherwise show a badge from swagger.io.
    swaggerOptions: { validatorUrl: null, layout: 'BaseLayout', filter: true, defaultModelsExpandDepth: 0 },
  });
}
