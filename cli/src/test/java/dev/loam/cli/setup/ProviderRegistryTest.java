package dev.loam.cli.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpHandler;
import dev.loam.cli.Sandbox;
import dev.loam.install.lock.LockFile;
import dev.loam.install.provider.InstalledProviders;
import dev.loam.install.site.FolderTrees;
import dev.loam.install.site.Platform;
import dev.loam.model.address.ProviderSource;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ProviderRegistryTest extends RegistryFixture {
  @Test
  void installsTheNewestAllowedReleaseAndLocksItAsTerraformDoes() throws Exception {
    for (String version : List.of("1.10.0", "1.9.0", "1.11.0-beta", "2.0.0")) {
      registry.releaseProvider(version, version);
    }
    assertThat(sandbox.loam("init").folded()).contains("thing v1.10.0 (signed, key ID");
    Sandbox peer = peer();
    peer.shell("terraform init", "").expect(0);
    assertThat(lockOf(sandbox)).contains("zh:").isEqualTo(lockOf(peer));
    assertThat(sandbox.shell("terraform init -lockfile=readonly", "").expect(0).folded())
        .contains("previously-installed");

    sandbox.loam("providers", "lock", "-platform=plan9_arm");
    peer.shell("terraform providers lock -platform=plan9_arm", "").expect(0);
    assertThat(lockOf(sandbox)).containsPattern("(?s)h1:.*h1:").isEqualTo(lockOf(peer));
  }

  @Test
  void runsWhatItDownloadedAndNeedsNoNetworkTheSecondTime() throws Exception {
    Path fake =
        InstalledProviders.executable(
            sandbox.folder.resolve("../mirror/example.test/loam/fake/1.0.0/" + Platform.current()),
            new ProviderSource("example.test", "loam", "fake"));
    registry.releaseProvider("1.1.0", Files.readString(fake));
    sandbox
        .write(
            "more.tf", "resource \"fake_thing\" \"a\" {\n  provider = thing\n  name = \"a\"\n}\n")
        .loam("init");
    registry.requests.clear();
    sandbox.loam("init");
    assertThat(registry.requests).isEmpty();
    assertThat(sandbox.loam("plan").folded()).contains("1 to add");
  }

  @Test
  void refusesAPackageWithAnotherChecksum() throws Exception {
    registry.serve(ZIP, LoopbackRegistry.zip(Map.of("terraform-provider-thing", "other")));
    assertNotInstalled("does not have the checksum");
  }

  @Test
  void refusesChecksumsThatWereChangedAfterSigning() throws Exception {
    registry.serve("/files/1.0.0.sums", (new String(sums, UTF_8) + "\n").getBytes(UTF_8));
    assertNotInstalled("not signed by a key");
  }

  @Test
  void refusesASignatureByAnotherKeyOrNoSignature() throws Exception {
    registry.serve("/files/1.0.0.sig", new SigningKey().sign(sums));
    assertNotInstalled("not signed by a key");
    registry.json("/files/1.0.0.sig", "<html>");
    assertNotInstalled("sign");
  }

  @Test
  void refusesAReleaseThatChangedSinceItWasLocked() throws Exception {
    sandbox.loam("providers", "lock");
    registry.releaseProvider("1.0.0", "second");
    assertNotInstalled("does not match the lock file");
  }

  @Test
  void refusesAnUntrustedCertificateAndARedirectToPlainHttp() throws Exception {
    registry.header(ZIP, 302, "Location", "http://" + registry.host + ZIP);
    assertNotInstalled("to plain HTTP");
    sandbox.environment.remove("SSL_CERT_FILE");
    assertNotInstalled("certificate is not trusted");
  }

  @Test
  void triesAgainAfterAnOverloadAndABrokenDownload() throws Exception {
    HttpHandler whole = registry.routes.get(ZIP);
    AtomicInteger tries = new AtomicInteger();
    registry.routes.put(
        ZIP,
        exchange -> {
          switch (tries.incrementAndGet()) {
            case 1 -> LoopbackRegistry.answer(exchange, 503, new byte[0]);
            case 2, 3 -> {
              exchange.sendResponseHeaders(200, 1000);
              exchange.getResponseBody().write(new byte[10]);
              exchange.getResponseBody().flush();
              throw new IOException("cut short");
            }
            default -> whole.handle(exchange);
          }
        });
    sandbox.environment.put("TF_PROVIDER_DOWNLOAD_RETRY", "1");
    assertNotInstalled(ZIP);
    sandbox.loam("init");
    assertThat(tries).hasValue(4);
  }

  @Test
  void locksFromThePluginCacheOnlyOnRequest() {
    sandbox.environment.put("TF_PLUGIN_CACHE_DIR", temporary.resolve("cache").toString());
    sandbox.loam("init");
    assertThat(sandbox.loam("providers", "lock").folded()).contains("Retrieved");
    registry.requests.clear();
    assertThat(sandbox.loam("providers", "lock", "-enable-plugin-cache").folded())
        .contains("from the plugin cache");
    assertThat(registry.requests).isEmpty();
  }

  @Test
  void parallelRunsShareAPluginCache() throws Exception {
    Path cache = temporary.resolve("cache");
    List<Callable<Path>> runs = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      Sandbox each = registry.sandbox(temporary.resolve("run" + i));
      each.environment.put("TF_PLUGIN_CACHE_DIR", cache.toString());
      runs.add(() -> {
        each.loam("init");
        return each.folder
            .resolve(
                ".terraform/providers/" + registry.host + "/acme/thing/1.0.0/" + Platform.current())
            .toRealPath();
      });
    }
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (Future<Path> run : threads.invokeAll(runs)) {
        assertThat(run.get().resolve("terraform-provider-thing_v1.0.0"))
            .startsWith(cache)
            .hasContent("first");
      }
    }
    assertThat(FolderTrees.list(cache.resolve(registry.host + "/acme/thing/1.0.0"))).hasSize(1);
    sandbox.loam("providers", "lock");
    configure(sandbox, "plugin_cache_dir = \"${HOME}/../../cache\"");
    assertThat(sandbox.loam("init").folded()).contains("from the plugin cache");
  }

  @Test
  void writesAMirrorLikeTerraformsThatBothCanInstallFrom() throws Exception {
    Sandbox peer = peer();
    sandbox.loam("providers", "mirror", "-platform=plan9_arm", "out");
    sandbox.loam("providers", "mirror", "out");
    peer.shell(
            "terraform providers mirror -platform=plan9_arm out && terraform providers mirror out"
                + " && diff -r out "
                + sandbox.folder
                + "/out",
            "")
        .expect(0);
    registry.routes.clear();
    for (Path file :
        FolderTrees.list(sandbox.folder.resolve("out/" + registry.host + "/acme/thing"))) {
      registry.serve(
          "/mirror/registry.test/acme/thing/" + file.getFileName(), Files.readAllBytes(file));
    }
    for (Sandbox each : List.of(sandbox, peer)) {
      each.write("main.tf", LoopbackRegistry.requirement("registry.test"));
      configure(
          each,
          "provider_installation {\n  network_mirror {\n    url = \"https://"
              + registry.host
              + "/mirror/\"\n  }\n}\n");
    }
    assertThat(sandbox.loam("init").folded()).contains("verified checksum");
    peer.shell("terraform init", "").expect(0);
    assertThat(lockOf(sandbox)).isEqualTo(lockOf(peer));

    FolderTrees.delete(sandbox.folder.resolve(".terraform"));
    registry.serve(
        ZIP.replace("/files/", "/mirror/registry.test/acme/thing/"),
        LoopbackRegistry.zip(Map.of("terraform-provider-thing", "other")));
    assertNotInstalled("does not have the checksum");
  }

  @Test
  void goesThroughAProxyWithItsLogin() throws Exception {
    List<String> heads = new CopyOnWriteArrayList<>();
    try (ServerSocket proxy = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
      Thread.ofVirtual().start(() -> tunnel(proxy, heads));
      sandbox.environment.put("https_proxy", "user:p%40ss@127.0.0.1:" + proxy.getLocalPort());
      sandbox.write("main.tf", LoopbackRegistry.requirement("registry.test")).loam("init");
    }
    assertThat(heads)
        .contains("CONNECT registry.test:443 HTTP/1.1", "Proxy-Authorization: Basic dXNlcjpwQHNz");
  }

  private void tunnel(ServerSocket proxy, List<String> heads) {
    try (Socket client = proxy.accept();
        Socket server =
            new Socket(
                InetAddress.getLoopbackAddress(),
                Integer.parseInt(registry.host.split(":", 2)[1]))) {
      Thread.ofVirtual().start(() -> tunnel(proxy, heads));
      new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8))
          .lines()
          .takeWhile(line -> !line.isEmpty())
          .forEach(heads::add);
      client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
      Thread.ofVirtual()
          .start(
              new java.util.concurrent.FutureTask<>(
                  () -> server.getInputStream().transferTo(client.getOutputStream())));
      client.getInputStream().transferTo(server.getOutputStream());
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private void assertNotInstalled(String reason) throws IOException {
    assertThat(failure("init")).contains(reason);
    try (Stream<Path> files = Files.walk(sandbox.folder)) {
      assertThat(files.filter(Files::isRegularFile).map(file -> file.getFileName().toString()))
          .isSubsetOf(
              "main.tf",
              LockFile.NAME,
              "index.json",
              "1.0.0.json",
              Path.of(ZIP).getFileName().toString(),
              "terraform-provider-thing_1.0.0_plan9_arm.zip");
    }
  }
}
