import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { createServer } from "node:tls";
import { expect, test } from "vitest";
import { certify } from "../testing/certificates.ts";
import { reports } from "../testing/made-up/reports.ts";
import { newFolder, recto } from "../testing/recto.ts";
import { PROXY_ADDRESS, startBucket, startSite, startTinyproxy } from "../testing/services.ts";
import { needing, useRectoProcess, useService } from "../testing/suites.ts";

/** On loopback too, but not an address that Recto always reaches directly. */
const FAR = "127.0.0.2";

/** Puts TLS before a server on loopback, and hangs up on whoever does not come through the proxy. */
async function beyondProxy(plainUrl, { key, cert }) {
  const { port, pathname } = new URL(plainUrl);
  const server = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (socket) => {
    if (socket.remoteAddress !== PROXY_ADDRESS) return socket.destroy();
    const onward = connect(Number(port), "127.0.0.1").on("error", () => socket.destroy());
    socket
      .on("error", () => onward.destroy())
      .pipe(onward)
      .pipe(socket);
  }).listen(0, FAR);
  await once(server.unref(), "listening");
  return `https://${FAR}:${server.address().port}${pathname}`;
}

const OAI_PAGE = `<OAI-PMH><responseDate>2020-01-01T00:00:00Z</responseDate><ListRecords><record>
  <header><identifier>a</identifier></header><metadata><dc><title>Tides</title></dc></metadata></record></ListRecords></OAI-PMH>`;

needing(["tinyproxy", "openssl", "weed"], "a library that reaches everything through a proxy, over TLS", () => {
  const environment = {
    RECTO_MEILISEARCH: "off",
    RECTO_FETCH_ALLOW: FAR,
    RECTO_FETCH_PAUSE: "0",
    NO_PROXY: "",
    no_proxy: "",
  };
  let pdf, site, impostor;
  useService(startTinyproxy, environment);
  useService(startBucket, environment);
  useService(async () => {
    pdf = await reports(1)[0].pdf();
    const { url, stop } = await startSite((request, response) =>
      response.end(request.url.startsWith("/oai") ? OAI_PAGE : request.url === "/a.pdf" ? pdf : ""),
    );
    const trusted = certify(FAR);
    [site, impostor] = [await beyondProxy(url, trusted), await beyondProxy(url, certify(FAR))];
    const S3_URL = await beyondProxy(environment.S3_URL, trusted);
    return { environment: { S3_URL, NODE_EXTRA_CA_CERTS: trusted.cert }, stop };
  }, environment);
  const server = useRectoProcess(environment);

  test("imports a URL, and keeps the file in its bucket", async () => {
    const [{ id }] = (await server.run("import", `${site}a.pdf`, "--collection", "far", "--json")).lines();
    const { document } = await server.ask(`{ record(id: "${id}") { document { id } } }`);
    expect(Buffer.from(await (await server.fetch(`/files/${document.id}`)).arrayBuffer()).equals(pdf)).toBe(true);
  });

  test("harvests", async () => {
    expect((await server.run("harvest", `${site}oai`, "--collection", "theirs")).out).toMatch(/^1 record/);
  });

  test("still checks certificates", async () => {
    const [{ error }] = (await server.run("import", `${impostor}a.pdf`, "--collection", "far", "--json")).lines();
    expect(error).toMatch(/self.signed certificate/);
  });

  test("names the setting when its bucket is cut off", async () => {
    const { err } = await recto(["serve", "--port", "0", "--data", newFolder()], { ...environment, S3_PROXY: "" });
    expect(err).toMatch(/bucket of S3_URL cannot be reached.*set S3_PROXY/);
  });
});
