import { Controller, Get, Param, Put } from '@nestjs/common';
import { CurrentCaller, type Caller } from '../http/caller.js';
import { ACCOUNTANTS, ADMINS, Endpoint } from '../http/endpoint.js';
import { BodyInput, QueryInput, read } from '../http/input/input.js';
import { pageOf, PageQuery, type Page } from '../http/page.js';
import { SeriesDto, SeriesNameDto } from './series.dto.js';
import { Series, type SeriesAnswer } from './series.js';

export interface SeriesPage extends Page<SeriesAnswer> {}

@Controller('v1/series')
export class SeriesController {
  constructor(private readonly series: Series) {}

  @Get()
  @Endpoint({ summary: 'List the number series', access: ACCOUNTANTS, query: PageQuery, answer: 'SeriesPage' })
  async list(@CurrentCaller() { tenantId }: Caller, @QueryInput() query: PageQuery): Promise<SeriesPage> {
    const rest = (await this.series.list(tenantId)).filter(({ name }) => name > (query.cursor ?? ''));
    return pageOf(rest, query, ({ name }) => name);
  }

  @Put(':name')
  @Endpoint({
    summary: 'Create or change a number series',
    access: ADMINS,
    body: SeriesDto,
    answer: 'SeriesAnswer',
    problems: { 422: ['SERIES_INVALID'] },
  })
  put(@CurrentCaller() caller: Caller, @Param('name') name: string, @BodyInput() series: SeriesDto) {
    return this.series.put(caller, read(SeriesNameDto, { name }).name, series);
  }
}
