# The breadboard build: four buttons, three lamps and the display.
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
    pins: [1, 3, 5, 6, 11, 9, 13, 15, 14, 16, 32, 34, 33, 36]
    pinlabels: [3V3, GPIO2, GPIO3, GND, GPIO17, GND, GPIO27, GPIO22, GND, GPIO23, GPIO12, GND, GPIO13, GPIO16]
  display:
    type: 128 × 64 I2C OLED
    bgcolor_title: '#FFE9A8'
    show_pincount: false
    pinlabels: [VCC, SDA, SCL, GND]
    notes: "Go by the labels: pin order varies"
  hand_black:
    type: Push button
    bgcolor_title: '#FFE9A8'
    show_pincount: false
    pinlabels: [contact, other contact]
  hand_white:
    type: Push button
    bgcolor_title: '#FFE9A8'
    show_pincount: false
    pinlabels: [contact, other contact]
  die_black:
    type: Push button
    bgcolor_title: '#FFE9A8'
    show_pincount: false
    pinlabels: [contact, other contact]
  die_white:
    type: Push button
    bgcolor_title: '#FFE9A8'
    show_pincount: false
    pinlabels: [contact, other contact]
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

cables:
  to_display: {colors: [OG, BU, YE, BK], show_name: false, show_wirecount: false}
  to_hand_black: {colors: [GN, BK], show_name: false, show_wirecount: false}
  to_hand_white: {colors: [BU, BK], show_name: false, show_wirecount: false}
  to_die_black: {colors: [VT, BK], show_name: false, show_wirecount: false}
  to_die_white: {colors: [GY, BK], show_name: false, show_wirecount: false}
  to_lamp_black: {colors: [YE, BK], show_name: false, show_wirecount: false}
  to_lamp_white: {colors: [GY, BK], show_name: false, show_wirecount: false}
  to_lamp_spark: {colors: [BN, BK], show_name: false, show_wirecount: false}

connections:
  - - pi: [1, 3, 5, 6]
    - to_display: [1, 2, 3, 4]
    - display: [1, 2, 3, 4]
  - - pi: [11, 9]
    - to_hand_black: [1, 2]
    - hand_black: [1, 2]
  - - pi: [13, 9]
    - to_hand_white: [1, 2]
    - hand_white: [1, 2]
  - - pi: [15, 14]
    - to_die_black: [1, 2]
    - die_black: [1, 2]
  - - pi: [16, 14]
    - to_die_white: [1, 2]
    - die_white: [1, 2]
  - - pi: [32, 34]
    - to_lamp_black: [1, 2]
    - lamp_black: [1, 2]
  - - pi: [33, 34]
    - to_lamp_white: [1, 2]
    - lamp_white: [1, 2]
  - - pi: [36, 34]
    - to_lamp_spark: [1, 2]
    - lamp_spark: [1, 2]
