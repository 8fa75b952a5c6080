package dev.loam.testprovider;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/**
 * Enough of S3, over TLS on the loopback, to train a start-up cache on. The first argument is a
 * folder, which gets a backend that uses the bucket. The rest is a command to run meanwhile.
 */
public final class FakeBucket {
  private static final String PASSWORD = "training";

  private final Map<String, byte[]> objects = new TreeMap<>();

  FakeBucket() {}

  public static void main(String[] arguments) throws Exception {
    Path folder = Path.of(arguments[0]);
    System.setProperty("sun.net.httpserver.nodelay", "true");
    HttpsServer server =
        HttpsServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(certify(folder)));
    server.createContext("/states", new FakeBucket()::answer);
    server.start();
    Files.writeString(
        folder.resolve("backend.tf"),
        """
        terraform {
          backend "s3" {
            bucket                  = "states"
            key                     = "training"
            region                  = "us-east-1"
            use_lockfile            = true
            skip_metadata_api_check = true
            custom_ca_bundle        = "authority.pem"
            endpoints               = { s3 = "https://127.0.0.1:%d" }
          }
        }
        """
            .formatted(server.getAddress().getPort()));
    Files.writeString(
        Files.createDirectories(folder.resolve(".aws")).resolve("credentials"),
        "[team]\naws_access_key_id = fake\naws_secret_access_key = fake-secret\n");
    System.exit(run(List.of(arguments).subList(1, arguments.length)));
  }

  private static int run(List<String> command) throws IOException, InterruptedException {
    return new ProcessBuilder(command).inheritIO().start().waitFor();
  }

  /** With an authority and a certificate under it, since real servers have a chain to check. */
  private static SSLContext certify(Path folder)
      throws IOException, InterruptedException, GeneralSecurityException {
    Path file = folder.resolve("keys.p12");
    keytool(file, "-alias authority -dname CN=authority -ext bc:c");
    keytool(file, "-alias server -dname CN=server -ext san=ip:127.0.0.1 -signer authority");
    KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    Files.writeString(
        folder.resolve("authority.pem"),
        "-----BEGIN CERTIFICATE-----\n%s\n-----END CERTIFICATE-----\n"
            .formatted(
                Base64.getEncoder()
                    .encodeToString(store.getCertificate("authority").getEncoded())));
    store.deleteEntry("authority");
    KeyManagerFactory keys = KeyManagerFactory.getInstance("SunX509");
    keys.init(store, PASSWORD.toCharArray());
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), null, null);
    return context;
  }

  private static void keytool(Path file, String words) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(
        List.of("-J-XX:TieredStopAtLevel=1", "-keystore", file.toString(), "-storepass", PASSWORD));
    command.addAll(List.of(("-genkeypair -keyalg RSA -keysize 2048 " + words).split(" ")));
    if (run(command) != 0) {
      throw new IOException("keytool failed");
    }
  }

  synchronized void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String key = exchange.getRequestURI().getPath().replaceFirst("^/states/?", "");
      byte[] body = new byte[0];
      int status = 200;
      if (exchange.getRequestMethod().equals("PUT")) {
        objects.put(key, exchange.getRequestBody().readAllBytes());
      } else if (exchange.getRequestMethod().equals("DELETE")) {
        objects.remove(key);
      } else if (key.isEmpty()) {
        String prefix = exchange.getRequestURI().getQuery().replaceFirst(".*prefix=", "");
        body =
            objects.keySet().stream()
                .filter(name -> name.startsWith(prefix))
                .map(name -> "<Contents><Key>" + name + "</Key></Contents>")
                .collect(
                    Collectors.joining(
                        "",
                        "<?xml version=\"1.0\" encoding=\"UTF-8\"?><ListBucketResult"
                            + " xmlns=\"http://s3.amazonaws.com/doc/2006-03-01/\">",
                        "</ListBucketResult>"))
                .getBytes(UTF_8);
      } else {
        status = objects.containsKey(key) ? 200 : 404;
        body = objects.getOrDefault(key, "<Error><Code>NoSuchKey</Code></Error>".getBytes(UTF_8));
      }
      exchange.getResponseHeaders().set("Content-Type", "application/xml; charset=utf-8");
      if (exchange.getRequestMethod().equals("HEAD")) {
        body = new byte[0];
      }
      exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
