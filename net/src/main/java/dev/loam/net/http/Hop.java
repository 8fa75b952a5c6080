package dev.loam.net.http;

import dev.loam.model.run.Cancellation;
import dev.loam.net.Surroundings;
import dev.loam.net.Urls;
import dev.loam.net.proxy.ProxyServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import okhttp3.Call;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** One request to one server, and its answer. */
final class Hop {
  private static final int SECONDS_TO_FINISH_A_READ = 2;
  private static final String TOKEN_MARKS = "!#$%&'*+.^_`|~-";

  private final Http http;
  private final String method;
  private final HttpUrl url;
  private final Map<String, String> headers;
  private final byte @Nullable [] body;
  private final Receiver receiver;

  Hop(
      Http http,
      String method,
      HttpUrl url,
      Map<String, String> headers,
      byte @Nullable [] body,
      Receiver receiver) {
    this.http = http;
    this.method = method;
    this.url = url;
    this.headers = headers;
    this.body = body;
    this.receiver = receiver;
  }

  HttpReply run() throws IOException {
    Surroundings surroundings = http.surroundings();
    ProxyServer proxy = http.proxies().of(url);
    Call call = http.client(url.isHttps(), proxy).newCall(request());
    Stage stage = new Stage();
    call.addEventListener(stage);
    AtomicBoolean stopped = new AtomicBoolean();
    Runnable stop =
        () -> {
          stopped.set(true);
          call.cancel();
        };
    try (Cancellation.Subscription _ = onInterrupt(surroundings, stop);
        Response response = call.execute()) {
      surroundings.log().debug(() -> method + " " + Urls.display(url) + ": " + response.code());
      return new HttpReply(url, response.code(), response.headers(), receiver.take(response));
    } catch (UncheckedIOException ofTheFile) {
      throw ofTheFile.getCause();
    } catch (IOException e) {
      surroundings.log().debug(() -> method + " " + Urls.display(url) + ": " + e.getClass());
      throw stopped.get()
          ? RequestFailures.interrupted(url)
          : RequestFailures.of(e, url, proxy, stage);
    }
  }

  /** While winding up, only a read that was under way is cut, and a quick one is not. */
  private Cancellation.Subscription onInterrupt(Surroundings surroundings, Runnable stop) {
    Cancellation cancellation = surroundings.cancellation();
    return switch (surroundings.onInterrupt()) {
      case GIVE_UP -> cancellation.onRequest(stop);
      case WIND_UP ->
          isRead() && !cancellation.isRequested()
              ? cancellation.onRequest(() ->
                  CompletableFuture.delayedExecutor(SECONDS_TO_FINISH_A_READ, TimeUnit.SECONDS)
                      .execute(stop))
              : () -> {};
    };
  }

  private boolean isRead() {
    return method.equals("GET") || method.equals("HEAD");
  }

  /** OkHttp's own errors would quote the value of a header. */
  private Request request() throws IOException {
    if (!isToken(method) || (isRead() && body != null)) {
      throw RequestFailures.unusable(
          url, "\"" + method + "\" cannot be the method of this request");
    }
    Headers.Builder checked = new Headers.Builder();
    for (Map.Entry<String, String> header : headers.entrySet()) {
      String value = header.getValue().strip();
      if (!isToken(header.getKey()) || value.chars().anyMatch(each -> each < ' ' && each != '\t')) {
        throw RequestFailures.unusable(
            url,
            "the header \""
                + header.getKey()
                + "\" is not allowed in HTTP. Its value may have a line break");
      }
      checked.addUnsafeNonAscii(header.getKey(), value);
    }
    boolean bare = isRead() || (body == null && method.equals("DELETE"));
    return new Request.Builder()
        .url(url.newBuilder().username("").password("").fragment(null).build())
        .headers(checked.build())
        .method(method, bare ? null : RequestBody.create(body == null ? new byte[0] : body))
        .build();
  }

  private static boolean isToken(String text) {
    return !text.isEmpty()
        && text.chars()
            .allMatch(each ->
                each < 128 && (Character.isLetterOrDigit(each) || TOKEN_MARKS.indexOf(each) >= 0));
  }
}
