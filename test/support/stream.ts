import { once } from 'node:events';
import { get, IncomingMessage } from 'node:http';
import { atEnd } from './clean-up';
import { eventually } from './wait';

/** An open SSE response, read the way PartyFlow's reference describes. */
export class EventStream {
  raw = '';
  hasEnded = false;

  private constructor(readonly response: IncomingMessage) {
    response.setEncoding('utf8').on('data', (text) => (this.raw += text));
    response.on('error', () => undefined).on('close', () => (this.hasEnded = true));
    atEnd(() => this.close());
  }

  static async open(url: string, headers: Record<string, string>) {
    const [response] = await once(get(url, { headers, agent: false }), 'response');
    return new EventStream(response);
  }

  get frames(): any[] {
    return this.framesFrom(0);
  }

  framesFrom(position: number): any[] {
    const whole = this.raw.split('\n\n').slice(0, -1);
    return whole
      .filter((frame) => !frame.startsWith(':'))
      .slice(position)
      .map((frame) => JSON.parse(frame.slice('data: '.length)));
  }

  /** Waits for the first frame that matches. */
  frame(matches: (frame: any) => boolean) {
    return eventually(() => this.frames.find(matches));
  }

  ended() {
    return eventually(() => this.hasEnded);
  }

  close() {
    this.response.destroy();
  }
}
