import { Duplex } from 'node:stream';
import { MessageChannel, type MessagePort } from 'node:worker_threads';

/** What `pg` needs of a socket, over a channel to the database's thread. No other process can reach it. */
export class ThreadSocket extends Duplex {
  private port?: MessagePort;
  private silence?: NodeJS.Timeout;

  /** `offer` hands the other end to the thread, and says whether there is one. */
  constructor(private readonly offer: (port: MessagePort) => boolean) {
    super({ allowHalfOpen: false });
  }

  connect(): void {
    const { port1, port2 } = new MessageChannel();
    this.port = port1
      .on('message', (bytes: Uint8Array) => {
        this.silence?.refresh();
        this.push(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
      })
      .on('close', () => this.destroy());
    const isTaken = this.offer(port2);
    const refusal = () => Object.assign(new Error('The embedded database is down.'), { code: 'ECONNREFUSED' });
    process.nextTick(() => (isTaken ? this.emit('connect') : this.destroy(refusal())));
  }

  setTimeout(milliseconds: number): this {
    this.silence = setTimeout(() => this.emit('timeout'), milliseconds).unref();
    return this;
  }

  setNoDelay(): void {}

  ref(): void {
    this.port?.ref();
  }

  unref(): void {
    this.port?.unref();
  }

  override _read(): void {}

  /** `pg` writes whole messages, so each chunk is one. */
  override _writev(chunks: { chunk: Buffer }[], done: () => void): void {
    this.silence?.refresh();
    // Copies, since a view would take all of the buffer behind it along.
    const messages = chunks.map(({ chunk }) => new Uint8Array(chunk));
    this.port?.postMessage(
      messages,
      messages.map(({ buffer }) => buffer),
    );
    done();
  }

  override _final(done: () => void): void {
    this.port?.close();
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    clearTimeout(this.silence);
    this.port?.close();
    done(error);
  }
}
