package dev.loam.net.http;

import dev.loam.model.Phrase;
import dev.loam.net.NetworkException;
import dev.loam.net.NetworkException.Kind;
import dev.loam.net.Urls;
import dev.loam.net.proxy.ProxyRefusal;
import dev.loam.net.proxy.ProxyServer;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Gives a kind and words to whatever went wrong with a request. */
final class RequestFailures {
  /** OkHttp has no type for this. */
  private static final String NO_TUNNEL = "Unexpected response code for CONNECT: ";

  private RequestFailures() {}

  static NetworkException of(
      IOException failure, HttpUrl url, @Nullable ProxyServer proxy, Stage stage) {
    String first = proxy == null ? "it" : proxy.toString();
    String said = String.valueOf(failure.getMessage());
    return switch (failure) {
      case NetworkException known -> known;
      case ProxyRefusal _ -> of(Kind.PROXY, url, first + " " + said, failure);
      case UnknownHostException _ ->
          of(
              Kind.UNRESOLVED,
              url,
              (proxy == null ? "the host's name" : "the name of " + first) + " cannot be resolved",
              failure);
      case ConnectException _, NoRouteToHostException _ ->
          of(
              Kind.NO_CONNECTION,
              url,
              "there is no connection " + (proxy == null ? "to " : "through ") + first,
              failure);
      case InterruptedIOException _ ->
          of(Kind.TIMEOUT, url, "no answer came in time (" + stage.timeout() + ")", failure);
      case SSLPeerUnverifiedException _ ->
          of(Kind.UNTRUSTED, url, "its certificate is not trusted for that name", failure);
      case SSLException _ when failure.getCause() instanceof CertificateException reason ->
          of(
              Kind.UNTRUSTED,
              url,
              (proxy == null ? "" : "through " + first + ", ") + reason.getMessage(),
              failure);
      case SSLException _
          when !(failure.getCause() instanceof SocketException
              || failure.getCause() instanceof EOFException) ->
          of(Kind.UNTRUSTED, url, "TLS failed: " + said, failure);
      default -> {
        if (said.startsWith(NO_TUNNEL)) {
          int status = Integer.parseInt(said.substring(NO_TUNNEL.length()));
          yield of(
              status >= 500 ? Kind.NO_CONNECTION : Kind.PROXY,
              url,
              first + " answered with status " + status(status),
              failure);
        }
        yield said.startsWith("Unexpected status line")
            ? of(Kind.UNUSABLE, url, "the answer is not HTTP", failure)
            : of(
                Kind.DROPPED,
                url,
                "the connection ended before the answer did"
                    + (isReset(failure) ? " (" + Phrase.CONNECTION_RESET + ")" : ""),
                failure);
      }
    };
  }

  private static boolean isReset(IOException failure) {
    return failure instanceof SocketException || failure.getCause() instanceof SocketException;
  }

  static NetworkException interrupted(HttpUrl url) {
    return of(Kind.INTERRUPTED, url, "loam was interrupted", null);
  }

  static NetworkException unusable(HttpUrl url, String reason) {
    return of(Kind.UNUSABLE, url, reason, null);
  }

  private static NetworkException of(
      Kind kind, HttpUrl url, String reason, @Nullable IOException cause) {
    return new NetworkException(kind, Urls.display(url) + ": " + reason, cause);
  }

  /** The number with its standard name, for the statuses that people meet. */
  static String status(int status) {
    return status == 423
        ? Phrase.LOCKED.toString()
        : status
            + switch (status) {
              case 400 -> " Bad Request";
              case 401 -> " Unauthorized";
              case 403 -> " Forbidden";
              case 404 -> " Not Found";
              case 405 -> " Method Not Allowed";
              case 408 -> " Request Timeout";
              case 409 -> " Conflict";
              case 429 -> " Too Many Requests";
              case 500 -> " Internal Server Error";
              case 502 -> " Bad Gateway";
              case 503 -> " Service Unavailable";
              case 504 -> " Gateway Timeout";
              default -> "";
            };
  }
}
