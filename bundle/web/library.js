// What lib/sdl/host_browser.c asks of the page. `Module.page` is made by page/main.js.
mergeInto(LibraryManager.library, {
  // SDL's sound uses the last two without saying so.
  tn_page_wait__deps: ['$Asyncify', '$autoResumeAudioContext', '$dynCall'],
  tn_page_wait: function() {
    return Asyncify.handleSleep(function(wake) { Module['page'].wait(wake); });
  },

  tn_page_context: function() {
    return ['good', 'lost', 'restored'].indexOf(Module['page'].takeContext());
  },

  tn_page_take_event: function(text, size, value) {
    var event = Module['page'].events.shift();
    if (!event) return 0;
    stringToUTF8(event.text || '', text, size);
    HEAPF32[value >> 2] = event.value || 0;
    return ['source', 'text', 'composing', 'mark', 'blur'].indexOf(event.kind) + 1;
  },

  tn_page_set_mode: function(captured, typing, caretX, caretY) {
    Module['page'].screen.capture(!!captured);
    Module['page'].keyboard.type(!!typing, caretX, caretY);
  },

  tn_page_is_fullscreen: function() {
    return Module['page'].screen.isFull();
  },

  tn_page_set_fullscreen: function(fullscreen) {
    return Module['page'].screen.setFull(!!fullscreen);
  },
});
