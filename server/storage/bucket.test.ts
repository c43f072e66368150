import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { startSite } from "../../e2e/testing/services.ts";
import { bucketStorage } from "./bucket.ts";

/** An S3 that has no bucket, and that makes one only in Ireland. */
async function openIn(region) {
  const site = await startSite(async (request, response) => {
    if (request.method !== "PUT") return response.writeHead(404).end();
    if ((await text(request)).includes("<LocationConstraint>eu-west-1<")) return response.end();
    response
      .writeHead(400)
      .end("<Error><Code>IllegalLocationConstraintException</Code><Message>Wrong region</Message></Error>");
  });
  onTestFinished(site.stop);
  return bucketStorage({ url: `${site.url}/recto`, region, accessKey: "made-up", secretKey: "made-up" }, "");
}

test("a missing bucket is made in its region", async () => {
  await expect(openIn("eu-west-1")).resolves.toHaveProperty("put");
});

test("a bucket that cannot be made says why", async () => {
  await expect(openIn("eu-north-1")).rejects.toThrow(/Wrong region/);
});
