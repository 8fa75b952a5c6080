package dev.loam.storage.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.net.ServiceSettings;
import dev.loam.net.Urls;
import dev.loam.net.http.Exchange;
import dev.loam.net.http.Http;
import dev.loam.net.http.Retries;
import dev.loam.net.tls.TlsSettings;
import dev.loam.storage.remote.Remote;
import dev.loam.storage.remote.RemoteStore;
import dev.loam.storage.remote.SettingsSchema;
import dev.loam.storage.remote.StoreAnswer;
import dev.loam.storage.store.Backend;
import dev.loam.storage.store.BackendType;
import dev.loam.storage.store.LockInfo;
import dev.loam.storage.store.StateStore;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.codec.Hashes;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** The {@code http} backend. It has only the default workspace. */
public final class HttpBackend implements Backend {
  /** The {@code http} backend block. */
  public static final class Kind implements BackendType {
    @Override
    public ObjectSchema schema() {
      return new SettingsSchema()
          .texts(
              "address",
              "update_method",
              "lock_address",
              "lock_method",
              "unlock_address",
              "unlock_method",
              "username",
              "client_ca_certificate_pem",
              "client_certificate_pem")
          .secrets("password", "client_private_key_pem")
          .of(Type.BOOL, "skip_cert_verification")
          .of(Type.map(Type.STRING), "headers")
          .of(Type.NUMBER, "retry_max", "retry_wait_min", "retry_wait_max")
          .build();
    }

    @Override
    public List<String> additions() {
      return List.of("headers");
    }

    @Override
    public Backend configure(Value settings, Context context) {
      return new HttpBackend(context, context.settings("the http backend", settings));
    }
  }

  private final BackendType.Context context;
  private final ServiceSettings settings;
  private final Http http;
  private final HttpUrl address;
  private final @Nullable HttpUrl lockAddress;
  private final @Nullable HttpUrl unlockAddress;

  private HttpBackend(BackendType.Context context, ServiceSettings settings) {
    this.context = context;
    this.settings = settings;
    address = settings.url("address", settings.required("address", variable("address")));
    lockAddress = url("lock_address");
    unlockAddress = url("unlock_address");
    settings.mapping("headers").forEach(this::checkHeader);
    String authorities = "client_ca_certificate_pem";
    http =
        new Http(settings.surroundings())
            .with(
                TlsSettings.of(
                        settings,
                        settings.flag("skip_cert_verification"),
                        settings.source(authorities, variable(authorities)),
                        pem(authorities))
                    .identifiedBy(
                        TlsSettings.identity(
                            settings,
                            "\"client_certificate_pem\" and \"client_private_key_pem\"",
                            pem("client_certificate_pem"),
                            pem("client_private_key_pem"))))
            .with(
                new Retries(
                    count(2, "retry_max"),
                    Duration.ofSeconds(count(1, "retry_wait_min")),
                    Duration.ofSeconds(count(30, "retry_wait_max"))));
  }

  private void checkHeader(String name, String value) {
    if (name.matches("(?i)content-type|content-md5")
        || (name.equalsIgnoreCase("authorization") && !text("", "username").isEmpty())) {
      throw settings.invalid("\"headers\" cannot have " + name + ", which loam sets itself.");
    }
    if (Exchange.isCredential(name)) {
      settings.surroundings().secrets().add(value);
    }
  }

  private static String variable(String name) {
    return "TF_HTTP_" + name.toUpperCase(Locale.ROOT);
  }

  private String text(String fallback, String name) {
    return settings.textOr(fallback, name, variable(name));
  }

  private int count(int fallback, String name) {
    return settings.countOr(fallback, name, variable(name));
  }

  private @Nullable HttpUrl url(String name) {
    return text("", name).isEmpty() ? null : settings.url(name, text("", name));
  }

  private byte @Nullable [] pem(String name) {
    return settings.secret(name, variable(name)) instanceof String pem ? pem.getBytes(UTF_8) : null;
  }

  @Override
  public List<String> workspaces() {
    return List.of(DEFAULT_WORKSPACE);
  }

  @Override
  public void createWorkspace(String name) {
    throw noWorkspaces();
  }

  @Override
  public void deleteWorkspace(String name) {
    throw noWorkspaces();
  }

  private static DiagnosticException noWorkspaces() {
    return new DiagnosticException(
        "The http backend has only the default workspace",
        "Give each state an address of its own instead.");
  }

  @Override
  public StateStore open(String workspace) {
    if (!workspace.equals(DEFAULT_WORKSPACE)) {
      throw noWorkspaces();
    }
    return new Store();
  }

  private StoreAnswer send(String what, String method, HttpUrl url, byte @Nullable [] body) {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.putAll(settings.mapping("headers"));
    String password = requireNonNullElse(settings.secret("password", variable("password")), "");
    if (!text("", "username").isEmpty()) {
      headers.put("Authorization", Credentials.basic(text("", "username"), password, UTF_8));
    }
    if (body != null) {
      headers.put("Content-Type", "application/json");
      headers.put("Content-MD5", Base64.getEncoder().encodeToString(Hashes.md5(body)));
    }
    return Remote.send(what, http.request(method, url).headers(headers).body(body));
  }

  private final class Store extends RemoteStore {
    private @Nullable LockInfo held;

    Store() {
      super(context, String.valueOf(address.encodedQuery()), Urls.display(text("", "address")));
    }

    @Override
    public boolean hasLock() {
      return lockAddress != null;
    }

    @Override
    public @Nullable LockInfo tryLock(LockInfo mine) {
      if (lockAddress == null) {
        return null;
      }
      StoreAnswer reply =
          send("lock the state", text("LOCK", "lock_method"), lockAddress, mine.toJson());
      if (reply.status() != 409 && reply.status() != 423) {
        reply.success();
      } else if (LockInfo.fromJson(reply.body()) instanceof LockInfo holder
          && !holder.id().equals(mine.id())) {
        // With the same id, an earlier try took the lock and its answer was lost.
        return holder;
      }
      held = mine;
      return null;
    }

    @Override
    public void forceUnlock(String id) {
      if (unlockAddress == null) {
        throw settings.invalid("It needs \"unlock_address\" to remove a lock.");
      }
      unlock(unlockAddress, LockInfo.create("force-unlock", "").withId(id));
    }

    private void unlock(HttpUrl url, LockInfo lock) {
      send("unlock the state", text("UNLOCK", "unlock_method"), url, lock.toJson()).success();
    }

    @Override
    public byte @Nullable [] read() {
      StoreAnswer reply = send("read the state", "GET", address, null);
      return reply.status() == 404 || reply.success().length == 0 ? null : reply.body();
    }

    @Override
    public void write(byte[] snapshot) {
      HttpUrl url =
          held == null ? address : address.newBuilder().addQueryParameter("ID", held.id()).build();
      send("write the state", text("POST", "update_method"), url, snapshot).success();
    }

    @Override
    public void close() {
      LockInfo lock = held;
      held = null;
      if (lock != null && unlockAddress != null) {
        unlock(unlockAddress, lock);
      }
    }
  }
}
