// How coordinators and workers find each other: each keeps renewing a notice in Redis, which lapses if it dies.
import { Redis } from "ioredis";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { engineFiles } from "../../host/engine_files.ts";
import type { EngineSize } from "../../host/sizes.ts";
import { QUEUE_PASSWORD } from "../../system/children.ts";
import { Failure, messageOf } from "../../system/errors.ts";
import { VERSION } from "../../system/project.ts";
import { note, warn } from "../../system/terminal/output.ts";
import { PLAY_VERSION } from "../fingerprint.ts";
import { addressOf, withPassword } from "./address.ts";
import type { ResourceNotice } from "./resource_notice.ts";

/** What a run asks of its workers. */
export interface RunNotice extends ResourceNotice {
  queue: string;
  /** The name of the run's kind of job. */
  kind: string;
  size: EngineSize;
  /** The coordinator's `buildOf`. */
  build: Record<string, string>;
}

/** A worker's answer to a run. */
export interface WorkerNotice {
  worker: string;
  threads: number;
  /** Why it was turned away, if it was. */
  refusal?: string;
}

const PREFIX = "mangala";
export const RENEW_MILLISECONDS = 250;
const LAPSE_MILLISECONDS = 10_000;
const CONNECT_MILLISECONDS = 5000;

/** A shared Redis may forbid INFO, which both of these would send. */
const CLIENT_OPTIONS = { enableReadyCheck: false, maxRetriesPerRequest: null, retryStrategy: () => 500 };
const BULLMQ_OPTIONS = { skipVersionCheck: true, prefix: PREFIX };

const keyOf = (topic: string): string => `${PREFIX}:board:${topic}`;

function connectionProblem(error: unknown): string {
  const cause = messageOf(error).replace(/\.$/, "") || "the connection was refused";
  if (cause.startsWith("NOAUTH")) return `it needs a password: give it in the environment variable ${QUEUE_PASSWORD}`;
  return /certificate|issuer/i.test(cause) ? `${cause}. To trust a private CA, set DENO_CERT to its PEM file` : cause;
}

export class Registry {
  readonly #told = new Set<string>();

  private constructor(readonly redis: Redis, readonly address: string) {
    redis.on("error", this.report).on("reconnecting", () => this.warnOnce(this.#lost)).on("ready", () => {
      note(`Redis at ${address} is back.`);
      this.#told.clear();
    });
  }

  /** Fails if Redis is not there now. After that, it waits for Redis to come back, and says so. */
  static async connect(url: string): Promise<Registry> {
    const address = addressOf(url);
    const redis = new Redis(withPassword(url), CLIENT_OPTIONS);
    let timer;
    try {
      await new Promise((resolve, reject) => {
        timer = setTimeout(() => reject(new Error("it does not answer")), CONNECT_MILLISECONDS);
        redis.on("error", reject).exists(keyOf("runs")).then(resolve, reject);
      });
    } catch (error) {
      redis.disconnect();
      throw new Failure(`cannot use Redis at ${address}: ${connectionProblem(error)}`);
    } finally {
      clearTimeout(timer);
    }
    return new Registry(redis, address);
  }

  /** For a BullMQ queue or worker, whose errors must go to `report`. */
  get options(): { connection: Redis } & typeof BULLMQ_OPTIONS {
    return { connection: this.redis, ...BULLMQ_OPTIONS };
  }

  /** Prints each kind of warning once for each connection to Redis, however many jobs or scripts it is true of. */
  warnOnce(text: string): void {
    const kind = text.replace(/[\da-f]{32,}/g, "");
    if (!this.#told.has(kind)) warn(text);
    this.#told.add(kind);
  }

  readonly report = (error: unknown): void => {
    const isLost = /\b(ECONNREFUSED|ECONNRESET|EPIPE)\b/.test(messageOf(error));
    this.warnOnce(isLost ? this.#lost : `Redis at ${this.address}: ${connectionProblem(error)}`);
  };

  get #lost(): string {
    return `lost Redis at ${this.address}; waiting for it to come back`;
  }

  get connected(): boolean {
    return this.redis.status === "ready";
  }

  /** `topic` is "runs", or a run's queue for the notices of its workers. */
  async post(topic: string, id: string, notice: RunNotice | WorkerNotice): Promise<void> {
    const key = keyOf(topic);
    await Promise.all([
      this.redis.set(`${key}:${id}`, JSON.stringify(notice), "PX", LAPSE_MILLISECONDS),
      this.redis.sadd(key, id),
      this.redis.pexpire(key, LAPSE_MILLISECONDS),
    ]);
  }

  async remove(topic: string, id: string): Promise<void> {
    await this.redis.del(`${keyOf(topic)}:${id}`);
  }

  async read<Notice>(topic: string): Promise<Notice[]> {
    const key = keyOf(topic);
    const ids = await this.redis.smembers(key);
    const texts = ids.length > 0 ? await this.redis.mget(ids.map((id) => `${key}:${id}`)) : [];
    const lapsed = ids.filter((_, i) => texts[i] === null);
    if (lapsed.length > 0) await this.redis.srem(key, lapsed);
    return texts.flatMap((text) => text === null ? [] : [JSON.parse(text)]);
  }
}

/** What must be the same on every machine that works on a run. */
export function buildOf(rules: RulesName): Record<string, string> {
  return { version: VERSION, ...engineFiles(rules), "version of play": `${PLAY_VERSION}` };
}
