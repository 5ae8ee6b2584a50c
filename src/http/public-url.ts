import { Injectable } from '@nestjs/common';
import { Config } from '../config/config.js';

/** Makes the links in answers and mail. They never follow a request's Host header, which its sender chooses. */
@Injectable()
export class PublicUrl {
  /** Known once the server listens. */
  listening = '';

  constructor(private readonly config: Config) {}

  /** `path` begins with a slash. */
  of(path: string): string {
    return (this.config.publicUrl ?? this.listening) + path;
  }
}
