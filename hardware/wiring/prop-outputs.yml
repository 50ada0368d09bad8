# The full prop, sheet 2 of 2: light, sound and the display.
options:
  fontname: DejaVu Sans
  bgcolor: WH
  color_mode: full
  mini_bom_mode: false

connectors:
  pi:
    type: Raspberry Pi header
    bgcolor_title: '#BFE3C9'
    show_pincount: false
    pins: [1, 3, 5, 6, 2, 19, 20, 32, 34, 33, 36, 4, 12, 35, 39, 40]
    pinlabels: [3V3, GPIO2, GPIO3, GND, 5V, GPIO10, GND, GPIO12, GND, GPIO13, GPIO16, 5V, GPIO18, GPIO19, GND, GPIO21]
  display:
    type: 128 × 64 I2C OLED
    bgcolor_title: '#FFE9A8'
    show_pincount: false
    pinlabels: [VCC, SDA, SCL, GND]
    notes: "Go by the labels: pin order varies"
  shifter:
    type: 74AHCT125
    bgcolor_title: '#FFE9A8'
    show_pincount: false
    pins: [14, 2, 7, 1, 3]
    pinlabels: [VCC, 1A, GND, 1OE, 1Y]
    notes: "100 nF from 14 to 7\nGround 4, 5, 9, 10, 12, 13"
  ring:
    type: WS2812B, 24 pixels
    bgcolor_title: '#FFE9A8'
    show_pincount: false
    pinlabels: [5V, GND, 330 Ω to DIN]
    notes: "1000 µF from 5V to GND"
  lamp_black:
    type: Amber LED
    bgcolor_title: '#FFE9A8'
    show_pincount: false
    pinlabels: [220 Ω to long leg, short leg]
  lamp_white:
    type: White LED
    bgcolor_title: '#FFE9A8'
    show_pincount: false
    pinlabels: [220 Ω to long leg, short leg]
  lamp_spark:
    type: Yellow LED
    bgcolor_title: '#FFE9A8'
    show_pincount: false
    pinlabels: [220 Ω to long leg, short leg]
  amplifier:
    type: MAX98357A
    bgcolor_title: '#FFE9A8'
    show_pincount: false
    pinlabels: [VIN, BCLK, LRC, GND, DIN, OUT+, OUT-]
  speaker:
    type: 8 Ω, 2 W or more
    bgcolor_title: '#FFE9A8'
    show_pincount: false
    pinlabels: [plus, minus]
    notes: "Never ground either lead"

cables:
  to_display: {colors: [OG, BU, YE, BK], show_name: false, show_wirecount: false}
  to_shifter: {colors: [RD, GN, BK, BK], show_name: false, show_wirecount: false}
  to_ring: {colors: [RD, BK, GN], show_name: false, show_wirecount: false}
  to_lamp_black: {colors: [YE, BK], show_name: false, show_wirecount: false}
  to_lamp_white: {colors: [GY, BK], show_name: false, show_wirecount: false}
  to_lamp_spark: {colors: [BN, BK], show_name: false, show_wirecount: false}
  to_amplifier: {colors: [RD, BU, YE, BK, GN], show_name: false, show_wirecount: false}
  to_speaker: {colors: [RD, GY], show_name: false, show_wirecount: false}

connections:
  - - pi: [1, 3, 5, 6]
    - to_display: [1, 2, 3, 4]
    - display: [1, 2, 3, 4]
  - - pi: [2, 19, 20, 20]
    - to_shifter: [1, 2, 3, 4]
    - shifter: [14, 2, 7, 1]
  - - shifter: [14, 7, 3]
    - to_ring: [1, 2, 3]
    - ring: [1, 2, 3]
  - - pi: [32, 34]
    - to_lamp_black: [1, 2]
    - lamp_black: [1, 2]
  - - pi: [33, 34]
    - to_lamp_white: [1, 2]
    - lamp_white: [1, 2]
  - - pi: [36, 34]
    - to_lamp_spark: [1, 2]
    - lamp_spark: [1, 2]
  - - pi: [4, 12, 35, 39, 40]
    - to_amplifier: [1, 2, 3, 4, 5]
    - amplifier: [1, 2, 3, 4, 5]
  - - amplifier: [6, 7]
    - to_speaker: [1, 2]
    - speaker: [1, 2]
