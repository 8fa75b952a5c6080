package dev.loam.net.http;

import dev.loam.model.Phrase;
import okhttp3.Call;
import okhttp3.EventListener;
import okhttp3.Handshake;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** Follows a request, so that a timeout can say what it was waiting for. */
final class Stage extends EventListener {
  private volatile Phrase timeout = Phrase.NO_ANSWER;

  Phrase timeout() {
    return timeout;
  }

  @Override
  public void secureConnectStart(Call call) {
    timeout = Phrase.NO_HANDSHAKE;
  }

  @Override
  public void secureConnectEnd(Call call, @Nullable Handshake handshake) {
    timeout = Phrase.NO_ANSWER;
  }

  @Override
  public void responseHeadersEnd(Call call, Response response) {
    timeout = Phrase.STALLED;
  }
}
