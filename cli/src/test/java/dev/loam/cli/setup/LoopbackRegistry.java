package dev.loam.cli.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.loam.cli.Sandbox;
import dev.loam.install.lock.PackageHashes;
import dev.loam.install.site.Platform;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;

/** An HTTPS registry of providers and modules, made from the published protocols. */
final class LoopbackRegistry implements AutoCloseable {
  static final HeldCertificate CERTIFICATE =
      new HeldCertificate.Builder()
          .certificateAuthority(0)
          .addSubjectAlternativeName("127.0.0.1")
          .addSubjectAlternativeName("registry.test")
          .build();
  static final List<String> PLATFORMS = List.of(Platform.current(), "plan9_arm");
  private static final SigningKey KEY = new SigningKey();

  final String host;
  final Map<String, HttpHandler> routes = new ConcurrentHashMap<>();

  /** Each request's path, followed by its credentials if it had any. */
  final List<String> requests = new CopyOnWriteArrayList<>();

  private final HttpsServer server;
  private final List<String> providerVersions = new ArrayList<>();
  private final List<String> moduleVersions = new ArrayList<>();

  LoopbackRegistry() throws IOException {
    server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(
        new HttpsConfigurator(
            new HandshakeCertificates.Builder().heldCertificate(CERTIFICATE).build().sslContext()));
    server.createContext(
        "/",
        exchange -> {
          String path = exchange.getRequestURI().getPath();
          requests.add(
              (path
                      + " "
                      + requireNonNullElse(
                          exchange.getRequestHeaders().getFirst("Authorization"), ""))
                  .strip());
          try (exchange) {
            routes
                .getOrDefault(path, missing -> answer(missing, 404, new byte[0]))
                .handle(exchange);
          }
        });
    server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
    server.start();
    host = "127.0.0.1:" + server.getAddress().getPort();
    json("/.well-known/terraform.json", "{'providers.v1': '/p/', 'modules.v1': '/m/'}");
  }

  /** A sandbox that trusts this server, and whose only provider comes from it. */
  Sandbox sandbox(Path temporary) throws IOException {
    Sandbox sandbox = new Sandbox(Files.createDirectories(temporary));
    sandbox.environment.put(
        "SSL_CERT_FILE",
        Files.writeString(temporary.resolve("authority.pem"), CERTIFICATE.certificatePem())
            .toString());
    sandbox.environment.remove("TF_CLI_CONFIG_FILE");
    return sandbox.write("main.tf", requirement(host));
  }

  static String requirement(String host) {
    return "terraform {\n  required_providers {\n    thing = { source = \"%s/acme/thing\", version = \"~> 1.0\" }\n  }\n}\n"
        .formatted(host);
  }

  void serve(String path, byte[] body) {
    routes.put(path, exchange -> answer(exchange, 200, body));
  }

  /** Single quotes stand for double ones. */
  void json(String path, String text) {
    serve(path, text.replace('\'', '"').getBytes(UTF_8));
  }

  void header(String path, int status, String name, String value) {
    routes.put(
        path,
        exchange -> {
          exchange.getResponseHeaders().set(name, value);
          answer(exchange, status, new byte[0]);
        });
  }

  static void answer(HttpExchange exchange, int status, byte[] body) throws IOException {
    exchange.getResponseHeaders().set("Content-Type", "application/json");
    exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
    exchange.getResponseBody().write(body);
  }

  static String zipPath(String version, String platform) {
    return "/files/terraform-provider-thing_" + version + "_" + platform + ".zip";
  }

  /** Releases acme/thing, and gives the list of checksums that was signed. */
  byte[] releaseProvider(String version, String program) throws IOException {
    StringBuilder sums = new StringBuilder();
    for (String platform : PLATFORMS) {
      byte[] zip =
          zip(
              Map.of(
                  "terraform-provider-thing_v" + version, program, "docs/platform.txt", platform));
      String file = zipPath(version, platform).substring("/files/".length());
      String sum = HexFormat.of().formatHex(PackageHashes.sha256().digest(zip));
      sums.append(sum).append("  ").append(file).append('\n');
      serve("/files/" + file, zip);
      json(
          "/p/acme/thing/" + version + "/download/" + platform.replace('_', '/'),
          """
          {'protocols': ['6.0'], 'os': '%s', 'arch': '%s', 'filename': '%s', 'download_url': '/files/%3$s', 'shasum': '%s',
           'shasums_url': '/files/%s.sums', 'shasums_signature_url': '/files/%5$s.sig',
           'signing_keys': {'gpg_public_keys': [{'ascii_armor': '%s'}]}}
          """
              .formatted(
                  platform.split("_", 2)[0],
                  platform.split("_", 2)[1],
                  file,
                  sum,
                  version,
                  KEY.armoured().replace("\n", "\\n")));
    }
    byte[] list = sums.toString().getBytes(UTF_8);
    serve("/files/" + version + ".sums", list);
    serve("/files/" + version + ".sig", KEY.sign(list));
    providerVersions.add("{'version': '" + version + "', 'protocols': ['6.0']}");
    json("/p/acme/thing/versions", "{'versions': " + providerVersions + "}");
    return list;
  }

  /**
   * Releases acme/part/any, whose output "word" is its version, or "inner" in its folder of that
   * name.
   */
  void releaseModule(String version) throws IOException {
    serve(
        "/files/part-" + version + ".zip",
        zip(
            Map.of(
                "part-abc/main.tf", output(version), "part-abc/inner/main.tf", output("inner"))));
    header(
        "/m/acme/part/any/" + version + "/download",
        204,
        "X-Terraform-Get",
        "https://" + host + "/files/part-" + version + ".zip//part-abc");
    moduleVersions.add("{'version': '" + version + "'}");
    json("/m/acme/part/any/versions", "{'modules': [{'versions': " + moduleVersions + "}]}");
  }

  static String output(String word) {
    return "output \"word\" { value = \"" + word + "\" }\n";
  }

  static byte[] zip(Map<String, String> files) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(bytes)) {
      for (Map.Entry<String, String> file : new TreeMap<>(files).entrySet()) {
        ZipArchiveEntry entry = new ZipArchiveEntry(file.getKey());
        entry.setTime(0);
        entry.setUnixMode(0100755);
        zip.putArchiveEntry(entry);
        zip.write(file.getValue().getBytes(UTF_8));
        zip.closeArchiveEntry();
      }
    }
    return bytes.toByteArray();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
