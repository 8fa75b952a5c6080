package dev.loam.cli.backends;

import dev.loam.cli.TestTools;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import okhttp3.tls.Certificates;
import okhttp3.tls.HandshakeCertificates;

/** A real Kubernetes API server on loopback. Its administrator's token is "almond". */
public final class Cluster {
  public final String server;
  public final Path certificate;
  private final HttpClient client;

  public Cluster(Servers servers) throws Exception {
    certificate = servers.folder.resolve("certificate.pem");
    Path programs = TestTools.need("kubernetes").resolve("bin");
    servers.certify("IP:127.0.0.1");
    HandshakeCertificates trust =
        new HandshakeCertificates.Builder()
            .addTrustedCertificate(
                Certificates.decodeCertificatePem(
                    Files.readString(servers.folder.resolve("certificate.pem"))))
            .build();
    client = HttpClient.newBuilder().sslContext(trust.sslContext()).build();
    servers.run("openssl", "ec", "-in", "key.pem", "-pubout", "-out", "public.pem");
    int storage = TestTools.freePort();
    String etcd = "http://127.0.0.1:" + storage;
    String peers = "http://127.0.0.1:" + TestTools.freePort();
    servers.launch(
        storage,
        Map.of(),
        programs.resolve("etcd"),
        "--data-dir=etcd",
        "--listen-client-urls=" + etcd,
        "--advertise-client-urls=" + etcd,
        "--listen-peer-urls=" + peers,
        "--initial-advertise-peer-urls=" + peers,
        "--initial-cluster=default=" + peers);
    int port = TestTools.freePort();
    server = "https://127.0.0.1:" + port;
    Files.writeString(
        servers.folder.resolve("tokens"),
        "almond,admin,0,system:masters\nhazelnut,team,1\nwalnut,guest,2\n");
    servers.launch(
        port,
        Map.of(),
        programs.resolve("kube-apiserver"),
        "--etcd-servers=" + etcd,
        "--bind-address=127.0.0.1",
        "--advertise-address=127.0.0.1",
        "--endpoint-reconciler-type=none",
        "--secure-port=" + port,
        "--tls-cert-file=certificate.pem",
        "--tls-private-key-file=key.pem",
        "--client-ca-file=certificate.pem",
        "--token-auth-file=tokens",
        "--authorization-mode=RBAC",
        "--service-account-key-file=public.pem",
        "--service-account-signing-key-file=key.pem",
        "--service-account-issuer=test",
        "--service-cluster-ip-range=10.0.0.0/24");
    Servers.await(() ->
        call("GET", "/readyz", "").statusCode() == 200
            && call("GET", "/api/v1/namespaces/default", "").statusCode() == 200);
  }

  /** As an administrator. */
  public HttpResponse<String> call(String method, String path, String json) throws Exception {
    return client.send(
        HttpRequest.newBuilder(URI.create(server + path))
            .header("Authorization", "Bearer almond")
            .header(
                "Content-Type",
                method.equals("PATCH") ? "application/merge-patch+json" : "application/json")
            .method(method, HttpRequest.BodyPublishers.ofString(json.replace('\'', '"')))
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }
}
