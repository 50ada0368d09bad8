#config_version=6
hardware:
  platform: virtual
mpf:
  default_light_hw_update_hz: 60
playfields:
  playfield: {tags: default, default_source_device: None}
switches:
  hand_black: {number: 1}
  hand_white: {number: 2}
  die_black: {number: 3}
  die_white: {number: 4}
lights:
  lamp: {number: 1, subtype: matrix}
  pixel0: {number: 100, subtype: led, tags: ring}
  pixel1: {number: 101, subtype: led, tags: ring}
  pixel2: {number: 102, subtype: led, tags: ring}
  pixel3: {number: 103, subtype: led, tags: ring}
  pixel4: {number: 104, subtype: led, tags: ring}
  pixel5: {number: 105, subtype: led, tags: ring}
  pixel6: {number: 106, subtype: led, tags: ring}
  pixel7: {number: 107, subtype: led, tags: ring}
  pixel8: {number: 108, subtype: led, tags: ring}
  pixel9: {number: 109, subtype: led, tags: ring}
  pixel10: {number: 110, subtype: led, tags: ring}
  pixel11: {number: 111, subtype: led, tags: ring}
  pixel12: {number: 112, subtype: led, tags: ring}
  pixel13: {number: 113, subtype: led, tags: ring}
  pixel14: {number: 114, subtype: led, tags: ring}
  pixel15: {number: 115, subtype: led, tags: ring}
  pixel16: {number: 116, subtype: led, tags: ring}
  pixel17: {number: 117, subtype: led, tags: ring}
  pixel18: {number: 118, subtype: led, tags: ring}
  pixel19: {number: 119, subtype: led, tags: ring}
  pixel20: {number: 120, subtype: led, tags: ring}
  pixel21: {number: 121, subtype: led, tags: ring}
  pixel22: {number: 122, subtype: led, tags: ring}
  pixel23: {number: 123, subtype: led, tags: ring}
light_player:
  hand_black_active:
    lamp: {color: white, fade: 0}
  hand_black_inactive:
    lamp: {color: black, fade: 0}
shows:
  glow:
    - {duration: 33ms, lights: {ring: ffcc00}}
    - {duration: 33ms, lights: {ring: 806600}}
show_player:
  reset_complete:
    glow: {loops: -1}
