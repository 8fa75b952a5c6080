package dev.loam.install.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.hcl.source.FileErrors;
import dev.loam.install.site.Document;
import dev.loam.install.site.Site;
import dev.loam.model.Bytes;
import dev.loam.model.Product;
import dev.loam.model.run.Cancellation;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.Call;
import okhttp3.Credentials;
import okhttp3.FormBody;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** Requests that are tried again after a passing failure. Any thread may make them. */
public final class Web {
  private static final int MAX_DOCUMENT = 32 << 20;
  private static final long MAX_DOWNLOAD = 4L << 30;
  private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(3);

  /** {@code url} is where any redirects led. */
  public record Reply(HttpUrl url, int status, Headers headers, Bytes body) {
    public Reply requireSuccess() throws IOException {
      if (status / 100 != 2) {
        throw new IOException(display(url) + ": " + explain(status));
      }
      return this;
    }

    public byte[] bytes() throws IOException {
      return requireSuccess().body.array();
    }

    public Document document() throws IOException {
      return Document.parse(bytes(), "the answer from " + display(url));
    }

    /** A link in the answer. */
    public HttpUrl resolve(String link) throws IOException {
      HttpUrl resolved = link.isEmpty() ? null : url.resolve(link);
      if (resolved == null) {
        throw new IOException("the answer from " + display(url) + " lacks a valid URL");
      }
      return resolved;
    }
  }

  /** A failure that another try would not mend. */
  static final class Refusal extends IOException {
    private static final long serialVersionUID = 1;

    Refusal(String reason) {
      super(reason);
    }
  }

  private interface Reader<T> {
    T read(Response response) throws IOException;
  }

  private final Site site;
  private @Nullable OkHttpClient client;

  public Web(Site site) {
    this.site = site;
  }

  /** Without the parts that may be secret. */
  public static String display(HttpUrl url) {
    return url.newBuilder().username("").password("").query(null).fragment(null).toString();
  }

  public static HttpUrl parse(String url) throws IOException {
    if (!(HttpUrl.parse(url) instanceof HttpUrl parsed)) {
      throw new IOException("the address is not a valid HTTP or HTTPS URL");
    }
    return parsed;
  }

  /** The token is not passed on if the answer redirects to another host. */
  public Reply get(HttpUrl url, @Nullable String token) throws IOException {
    Request.Builder request = request(url);
    if (token != null) {
      request.header("Authorization", "Bearer " + token);
    }
    return send(request.build(), site.number("TF_REGISTRY_DISCOVERY_RETRY", 3), Web::reply);
  }

  Reply post(HttpUrl url, Map<String, String> fields) throws IOException {
    FormBody.Builder form = new FormBody.Builder();
    fields.forEach(form::add);
    return send(request(url).post(form.build()).build(), 0, Web::reply);
  }

  /** {@code name} is what progress lines call it. */
  public void download(HttpUrl url, Path file, String name) throws IOException {
    send(
        request(url).header("Accept-Encoding", "identity").build(),
        site.number("TF_PROVIDER_DOWNLOAD_RETRY", 3),
        response -> save(response, file, name));
  }

  private static Request.Builder request(HttpUrl url) {
    Request.Builder request =
        new Request.Builder()
            .url(url)
            .header(
                "User-Agent",
                "Terraform/" + Product.COMPATIBLE_VERSION + " loam/" + Product.VERSION)
            .header("X-Terraform-Version", Product.COMPATIBLE_VERSION);
    return url.username().isEmpty() && url.password().isEmpty()
        ? request
        : request.header("Authorization", Credentials.basic(url.username(), url.password(), UTF_8));
  }

  private <T> T send(Request request, int retries, Reader<T> reader) throws IOException {
    for (int attempt = 0; ; attempt++) {
      Duration pause = Duration.ofMillis(250L << Math.min(attempt, 6));
      Call call = client().newCall(request);
      site.log().debug(() -> request.method() + " " + display(request.url()));
      try (Cancellation.Subscription _ = site.cancellation().onRequest(call::cancel);
          Response response = call.execute()) {
        boolean passing =
            response.code() == 429 || (response.code() >= 500 && response.code() != 501);
        if (!passing || attempt >= retries) {
          return reader.read(response);
        }
        if (response.header("Retry-After") instanceof String seconds
            && seconds.matches("\\d{1,9}")) {
          pause = Duration.ofSeconds(Math.min(60, Long.parseLong(seconds)));
        }
      } catch (IOException e) {
        boolean untrusted =
            e instanceof SSLPeerUnverifiedException
                || (e instanceof SSLHandshakeException
                    && e.getCause() instanceof GeneralSecurityException);
        if (attempt >= retries
            || untrusted
            || e instanceof Refusal
            || site.cancellation().isRequested()) {
          throw new IOException(
              display(request.url())
                  + ": "
                  + (site.cancellation().isRequested()
                      ? "loam was interrupted"
                      : untrusted
                          ? "its certificate is not trusted for that name. SSL_CERT_FILE can name"
                              + " the authority that signed it"
                          : e instanceof UnknownHostException
                              ? "the host's name cannot be resolved"
                              : FileErrors.reason(e)),
              e);
        }
      }
      pause(pause);
    }
  }

  /** A server may ask for a minute, and an interrupt should not have to wait that out. */
  private void pause(Duration length) throws InterruptedIOException {
    CompletableFuture<Boolean> stopped =
        new CompletableFuture<Boolean>()
            .completeOnTimeout(false, length.toMillis(), TimeUnit.MILLISECONDS);
    try (Cancellation.Subscription _ =
        site.cancellation().onRequest(() -> stopped.complete(true))) {
      if (stopped.join()) {
        throw new InterruptedIOException("loam was interrupted");
      }
    }
  }

  private static Reply reply(Response response) throws IOException {
    byte[] body = response.body().byteStream().readNBytes(MAX_DOCUMENT + 1);
    if (body.length > MAX_DOCUMENT) {
      throw new Refusal("the answer is larger than " + (MAX_DOCUMENT >> 20) + " MiB");
    }
    return new Reply(
        response.request().url(), response.code(), response.headers(), Bytes.wrap(body));
  }

  private Path save(Response response, Path file, String name) throws IOException {
    if (!response.isSuccessful()) {
      throw new Refusal(explain(response.code()));
    }
    long total = response.body().contentLength();
    long done = 0;
    Instant nextReport = Instant.now().plus(PROGRESS_INTERVAL);
    byte[] buffer = new byte[1 << 16];
    try (InputStream in = response.body().byteStream();
        OutputStream out = Files.newOutputStream(file)) {
      for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
        done += length;
        if (Math.max(done, total) > MAX_DOWNLOAD) {
          throw new Refusal("the file is larger than " + (MAX_DOWNLOAD >> 30) + " GiB");
        }
        out.write(buffer, 0, length);
        if (Instant.now().isAfter(nextReport)) {
          nextReport = Instant.now().plus(PROGRESS_INTERVAL);
          site.progress()
              .accept(
                  "- Downloading "
                      + name
                      + ": "
                      + (done >> 20)
                      + (total > 0 ? " of " + (total >> 20) : "")
                      + " MiB");
        }
      }
    }
    return file;
  }

  private static String explain(int status) {
    return "the server answered with status "
        + status
        + (status == 401 || status == 403 ? ". Check the credentials for this host" : "");
  }

  private synchronized OkHttpClient client() throws IOException {
    if (client == null) {
      client = Clients.create(site);
    }
    return client;
  }
}
