package dev.loam.cloud.azure;

import dev.loam.values.codec.Hashes;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import okhttp3.HttpUrl;

/** Signs requests to Azure Storage with an account's key. */
public final class SharedKey {
  private final String account;
  private final byte[] key;

  public SharedKey(String account, byte[] key) {
    this.account = account;
    this.key = key.clone();
  }

  /** {@code headers} must ignore case, and have {@code x-ms-date}. */
  public String authorization(String method, HttpUrl url, Map<String, String> headers, int length) {
    StringBuilder text = new StringBuilder(method).append('\n');
    for (String name :
        List.of(
            "Content-Encoding",
            "Content-Language",
            "Content-Length",
            "Content-MD5",
            "Content-Type",
            "Date",
            "If-Modified-Since",
            "If-Match",
            "If-None-Match",
            "If-Unmodified-Since",
            "Range")) {
      boolean counted = name.equals("Content-Length") && length > 0;
      text.append(counted ? Integer.toString(length) : headers.getOrDefault(name, "")).append('\n');
    }
    // The service sorts an underscore before digits, which matters for the names of metadata.
    Map<String, String> own = new TreeMap<>(Comparator.comparing(name -> name.replace('_', '!')));
    headers.forEach((name, value) -> own.put(name.toLowerCase(Locale.ROOT), value.strip()));
    own.keySet().removeIf(name -> !name.startsWith("x-ms-"));
    own.forEach((name, value) -> text.append(name).append(':').append(value).append('\n'));
    text.append('/').append(account).append(url.encodedPath());
    for (String name : new TreeSet<>(url.queryParameterNames())) {
      text.append('\n').append(name).append(':').append(url.queryParameter(name));
    }
    return "SharedKey "
        + account
        + ":"
        + Base64.getEncoder().encodeToString(Hashes.hmac(key, text.toString()));
  }
}
