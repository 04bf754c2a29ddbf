// A Redis that is somebody else's, and workers that are not all sound.
import assert from "node:assert/strict";
import { Queue } from "bullmq";
import { QUEUE, withoutPassword } from "../../pipelines/jobs/queue/address.ts";
import { serveQueue } from "../../pipelines/jobs/queue/queue_worker.ts";
import { background, freePort, mangala, tempFolder, until } from "../helpers.ts";
import { FAILING_JOB } from "../pipelines/jobs/test_jobs.ts";
import { PASSWORD, startRedis, test, urlOf } from "./redis.ts";

const MATCH = "selfplay --games 12 --p1 easy --p2 greedy --json";
const hears = (command, text) => until(() => command.stderr.text.includes(text), text);
const user = (name, rights) => ["--user", name, "on", ">50%off", "~mangala:*", ...rights.split(" ")];

async function assertFinishes(run) {
  assert.equal((await run.child.status).code, 0, run.stderr.text);
}

Deno.test("a queue's URL is put into its standard form, or refused without being shown", () => {
  const read = (url) => QUEUE.read("--queue", url);
  assert.equal(read(" REDISS://me:50%off@host/2"), "rediss://me:50%25off@host/2");
  assert.equal(read("redis://:a%40b@host"), "redis://:a%40b@host");
  for (const password of ["a@b%", "şifre%", "100%de"]) {
    assert.equal(decodeURIComponent(new URL(read(read(`redis://:${password}@host`))).password), password);
  }
  for (const sign of "/?#") {
    assert.throws(() => read(`redis://me:12${sign}hush@host`), /^(?!.*hush).*MANGALA_QUEUE_PASSWORD/);
  }
  assert.equal(withoutPassword("rediss://me:hush@host:1/2?password=hush").includes("hush"), false);
});

test("a user with no INFO can work over TLS with a private CA, with a password from the environment", async () => {
  using folder = tempFolder();
  const [port, cert, key] = [freePort(), folder.path("cert.pem"), folder.path("key.pem")];
  const subject = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE";
  const args = [...`req -x509 -newkey rsa:2048 -nodes ${subject}`.split(" "), "-keyout", key, "-out", cert];
  assert(new Deno.Command("openssl", { args }).outputSync().success);
  const tls = ["--tls-port", `${port}`, "--tls-cert-file", cert, "--tls-key-file", key, "--tls-auth-clients", "no"];
  await using _redis = await startRedis(0, ...tls, ...user("club", "+@all -@dangerous"));
  const flag = `--queue REDISS://club@127.0.0.1:${port}/3`;
  assert.match((await mangala(`worker ${flag}`)).stderr, /^error: cannot use Redis .* set DENO_CERT.*\n$/);

  const options = { cwd: folder.root, env: { DENO_CERT: cert, MANGALA_QUEUE_PASSWORD: "50%off" } };
  await using run = background(`${MATCH} ${flag}`, options);
  await hears(run, `mangala worker --queue rediss://club@127.0.0.1:${port}/3\n`);
  await using worker = background(`worker --threads 1 ${flag}`, options);
  await assertFinishes(run);
  await worker.stop("SIGTERM");
  assert.equal((await worker.child.status).code, 143);
  assert.doesNotMatch(run.stderr.text + worker.stderr.text, /warning|INFO|%off/);
});

test("a worker that may not run scripts says so at both ends, and can be stopped", async () => {
  using folder = tempFolder();
  const port = freePort();
  await using _redis = await startRedis(port, ...user("guest", "+@all -@scripting"));
  await using run = background(`${MATCH} --queue ${urlOf(port)}`, { cwd: folder.root });
  await using worker = background(`worker --threads 1 --queue redis://guest:50%off@127.0.0.1:${port}`);
  await hears(worker, "NOPERM");
  await hears(run, "turned away: Redis says: NOPERM");
  await worker.stop("SIGTERM");
  assert.equal((await worker.child.status).code, 143);
});

test("a queue that was left paused is resumed", async () => {
  using folder = tempFolder();
  const port = freePort(), match = `${MATCH} --queue ${urlOf(port)} --out far`;
  await using _redis = await startRedis(port);
  await using first = background(match, { cwd: folder.root });
  await using worker = background(`worker --threads 1 --queue ${urlOf(port)}`);
  await assertFinishes(first);
  const [, name] = /Serving run (\S+)/.exec(worker.stderr.text);
  const queue = new Queue(name, { prefix: "mangala", connection: { host: "127.0.0.1", port, password: PASSWORD } });
  await queue.pause();
  await queue.close();
  await using resumed = background(match.replace("12", "16"), { cwd: folder.root });
  await until(() => resumed.stdout.text.includes('"games":16'), "the run to go on");
});

test("workers that cannot open their engine, or whose jobs fail, leave the run to a sound one", async () => {
  using folder = tempFolder();
  const port = freePort(), worker = `worker --threads 2 --queue ${urlOf(port)}`;
  await using _redis = await startRedis(port);
  await using first = background(worker, {
    preload: `WebAssembly.Memory = function () { throw new Error("no room"); };`,
  });
  await using run = background(`${MATCH} --queue ${urlOf(port)}`, { cwd: folder.root });
  await hears(run, "turned away: it cannot open its engine: no room");
  await first.stop();

  const stop = new AbortController();
  const failing = serveQueue(urlOf(port), { threads: 2, kinds: [FAILING_JOB], engines: [], files: [] }, stop.signal);
  await using cleanUp = new AsyncDisposableStack();
  cleanUp.defer(() => {
    stop.abort();
    return failing;
  });
  assert.equal((await run.child.status).code, 1);
  assert.match(run.stderr.text, /failed 3 times: a bad disk \(on worker /);

  await using sound = background(worker);
  await hears(sound, "is waiting");
  await using longer = background(`${MATCH.replace("12", "200")} --queue ${urlOf(port)}`, { cwd: folder.root });
  await assertFinishes(longer);
  assert.match(longer.stderr.text, /a job failed on worker .* goes to another: a bad disk/);
});
