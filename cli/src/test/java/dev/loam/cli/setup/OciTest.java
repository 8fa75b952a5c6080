package dev.loam.cli.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import dev.loam.cli.Sandbox;
import dev.loam.cli.TestTools;
import dev.loam.install.lock.PackageHashes;
import dev.loam.install.site.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** Modules and providers from a registry that is made from the OCI distribution specification. */
class OciTest extends RegistryFixture {
  private static final String MANIFEST = "application/vnd.oci.image.manifest.v1+json";
  private static final String INDEX = "application/vnd.oci.image.index.v1+json";
  private static final String MODULE = "application/vnd.opentofu.modulepkg";
  private static final String TARGET = "application/vnd.opentofu.provider-target";
  private static final String BASE = "/v2/acme/thing/";

  private Predicate<String> admits = _ -> true;
  private String challenge = "Basic realm=\"test\"";

  private static String digest(byte[] content) {
    return "sha256:" + HexFormat.of().formatHex(PackageHashes.sha256().digest(content));
  }

  private static String authorisation(HttpExchange exchange) {
    return String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"));
  }

  private static String encode(String login) {
    return Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
  }

  /** Gives the fields of a descriptor. */
  private String put(String kind, String type, byte[] content, String... tags) {
    registry.routes.put(
        BASE + kind + digest(content),
        exchange -> {
          if (!admits.test(authorisation(exchange))) {
            exchange.getResponseHeaders().set("WWW-Authenticate", challenge);
            exchange.sendResponseHeaders(401, -1);
            return;
          }
          boolean head = exchange.getRequestMethod().equals("HEAD");
          exchange.getResponseHeaders().set("Content-Type", type);
          exchange.getResponseHeaders().set("Content-Length", "" + content.length);
          exchange.getResponseHeaders().set("Docker-Content-Digest", digest(content));
          exchange.sendResponseHeaders(200, head ? -1 : content.length);
          if (!head) {
            exchange.getResponseBody().write(content);
          }
        });
    for (String tag : tags) {
      registry.routes.put(BASE + kind + tag, registry.routes.get(BASE + kind + digest(content)));
    }
    return "'mediaType': '%s', 'digest': '%s', 'size': %d"
        .formatted(type, digest(content), content.length);
  }

  private String manifest(String type, String artifact, String rest, String... tags) {
    String json =
        "{'schemaVersion': 2, 'mediaType': '%s', 'artifactType': '%s', %s}"
            .formatted(type, artifact, rest);
    return put("manifests/", type, json.replace('\'', '"').getBytes(UTF_8), tags);
  }

  private String pack(String artifact, byte[] zip, String... tags) {
    return manifest(
        MANIFEST, artifact, "'layers': [{" + put("blobs/", "archive/zip", zip) + "}]", tags);
  }

  private static byte[] module(String word) throws IOException {
    return LoopbackRegistry.zip(Map.of("part/main.tf", "# " + word));
  }

  private void call(String query) throws IOException {
    sandbox.write(
        "main.tf",
        "module \"m\" { source = \"oci://" + registry.host + "/acme/thing//part" + query + "\" }");
  }

  private String installed(String query) throws IOException {
    call(query);
    sandbox.loam("get", "-update");
    return Files.readString(sandbox.folder.resolve(".terraform/modules/m/part/main.tf"));
  }

  private String refused(String query) throws IOException {
    call(query);
    return failure("get", "-update");
  }

  @Test
  void aModuleIsChosenByTagOrDigestAndChecked() throws IOException {
    pack(MODULE, module("newest"), "latest");
    String pinned = pack(MODULE, module("first"), "v1").replaceAll(".*(sha256:\\w+).*", "$1");
    pack("application/other", module("image"), "image");
    assertThat(installed("")).isEqualTo("# newest");
    assertThat(installed("?tag=v1")).isEqualTo("# first");
    assertThat(installed("?digest=" + pinned)).isEqualTo("# first");

    assertThat(refused("?tag=v2")).contains("has no tag v2");
    assertThat(refused("?tag=../x")).contains("not a valid tag");
    assertThat(refused("?tag=image")).contains("artifactType " + MODULE);
    assertThat(refused("?tag=v1&digest=" + pinned)).contains("at most one of");
    registry.routes.put(
        BASE + "manifests/" + pinned, registry.routes.get(BASE + "manifests/latest"));
    assertThat(refused("?digest=" + pinned)).contains("does not have that digest");
    registry.serve(BASE + "blobs/" + digest(module("first")), module("forged"));
    assertThat(refused("?tag=v1")).contains("does not have that digest");
  }

  @Test
  void theMostSpecificLoginIsUsed() throws IOException {
    pack(MODULE, module("private"), "latest");
    admits = header -> header.startsWith("Basic") && !header.endsWith(encode("wrong:hazelnut"));
    assertThat(refused("")).contains("401", "oci_credentials");

    sandbox.write(
        "bin/docker-credential-kept",
        "#!/bin/sh\necho '{\"Username\": \"helped\", \"Secret\": \"'$(cat)'\"}'");
    sandbox.folder.resolve("bin/docker-credential-kept").toFile().setExecutable(true);
    sandbox.environment.merge(
        "PATH", sandbox.folder.resolve("bin").toString(), (old, bin) -> bin + ":" + old);
    sandbox.write("../home/.docker/config.json", "{\"credsStore\": \"kept\"}");
    assertLogin("helped:https://" + registry.host);

    sandbox.write(
        "../home/.config/containers/auth.json",
        "{\"auths\": {\"%s/acme\": {\"auth\": \"%s\"}, \"%1$s/acme/th\": {\"auth\": \"YTpi\"}}}"
            .formatted(registry.host, encode("filed:a:b")));
    String block = "oci_credentials \"%s\" {\nusername = \"%s\"\npassword = \"hazelnut\"\n}";
    configure(sandbox, block.formatted(registry.host, "broad"));
    assertLogin("filed:a:b");
    configure(sandbox, block.formatted(registry.host + "/acme", "narrow"));
    assertLogin("narrow:hazelnut");

    configure(sandbox, block.formatted(registry.host + "/acme", "wrong"));
    assertThat(refused("")).contains("401").doesNotContain("hazelnut");
    configure(sandbox, "oci_default_credentials { discover_ambient_credentials = false }");
    assertThat(refused("")).contains("401");
    configure(sandbox, "oci_default_credentials { docker_style_config_files = [\"absent.json\"] }");
    assertThat(refused("")).contains("docker_style_config_files", "home/absent.json");
    configure(sandbox, "oci_credentials \"a.test\" { password = \"hazelnut\" }");
    assertThat(refused("")).contains(".terraformrc line 1", "username").doesNotContain("hazelnut");
  }

  private void assertLogin(String login) throws IOException {
    installed("");
    assertThat(registry.requests.getLast()).endsWith("Basic " + encode(login));
  }

  @Test
  void aTokenIsFetchedAndRenewedAndStaysWithTheRegistry() throws IOException {
    pack(MODULE, module("private"), "latest");
    AtomicInteger issued = new AtomicInteger();
    AtomicInteger spent = new AtomicInteger();
    // Each token is good for one request.
    admits = header -> header.equals("Bearer " + (spent.get() + 1)) && spent.incrementAndGet() > 0;
    challenge = "Bearer realm=\"https://" + registry.host + "/token\",service=\"a, b\"";
    List<String> asked = new CopyOnWriteArrayList<>();
    registry.routes.put(
        "/token",
        exchange -> {
          asked.add(
              exchange.getRequestURI().getQuery()
                  + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          LoopbackRegistry.answer(
              exchange, 200, ("{\"token\": \"" + issued.incrementAndGet() + "\"}").getBytes(UTF_8));
        });
    assertThat(installed("")).isEqualTo("# private");
    assertThat(issued).hasValue(2);
    assertThat(asked.getLast()).contains("scope=repository:acme/thing:pull&service=a, b");

    configure(
        sandbox,
        "oci_credentials \"%s\" {\naccess_token = \"stale\"\nrefresh_token = \"fresh\"\n}"
            .formatted(registry.host));
    try (LoopbackRegistry store = new LoopbackRegistry()) {
      store.serve("/blob", module("private"));
      registry.header(
          BASE + "blobs/" + digest(module("private")),
          307,
          "Location",
          "https://" + store.host + "/blob");
      assertThat(installed("")).isEqualTo("# private");
      assertThat(asked.getLast()).contains("grant_type=refresh_token", "refresh_token=fresh");
      assertThat(store.requests).containsExactly("/blob");
    }
  }

  @Test
  void aMirrorGivesTheLockFileThatOpenTofuWrites() throws Exception {
    String[] platform = Platform.current().split("_", 2);
    byte[] zip = LoopbackRegistry.zip(Map.of("terraform-provider-thing", "program"));
    String target =
        "{%s, 'artifactType': '" + TARGET + "', 'platform': {'os': '%s', 'architecture': '%s'}}";
    manifest(
        INDEX,
        "application/vnd.opentofu.provider",
        "'manifests': [%s, %s]"
            .formatted(
                target.formatted(pack(TARGET, module("elsewhere")), "plan9", "arm"),
                target.formatted(pack(TARGET, zip), platform[0], platform[1])),
        "1.2.0_b7");
    registry.json("/v2/", "{}");
    registry.routes.put(
        BASE + "tags/list",
        exchange -> {
          boolean first = exchange.getRequestURI().getQuery() == null;
          if (first) {
            exchange
                .getResponseHeaders()
                .set("Link", "<" + BASE + "tags/list?last=1.1.0>; rel=\"next\"");
          }
          String tags = first ? "\"1.1.0\"" : "\"1.2.0_b7\", \"2.0.0\", \"v1.9.0\", \"latest\"";
          LoopbackRegistry.answer(exchange, 200, ("{\"tags\": [" + tags + "]}").getBytes(UTF_8));
        });
    String mirror =
        """
        provider_installation {
          oci_mirror {
            repository_template = "%s/${namespace}/%s"
            include             = ["a.test/*/*"]
          }
        }
        """;
    configure(sandbox, mirror.formatted(registry.host, "thing"));
    assertThat(failure("init")).contains(".terraformrc line 2", "must use ${type}");

    TestTools.need("tofu");
    Sandbox peer = peer();
    for (Sandbox each : List.of(sandbox, peer)) {
      each.write("main.tf", LoopbackRegistry.requirement("a.test"));
      configure(each, mirror.formatted(registry.host, "${type}"));
    }
    sandbox.loam("init");
    peer.shell("tofu init", "").expect(0);
    assertThat(lockOf(sandbox))
        .contains("1.2.0+b7", digest(zip).replace("sha256", "zh"))
        .isEqualTo(lockOf(peer));
  }
}
