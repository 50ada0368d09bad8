# The full prop, sheet 1 of 2: what the dome senses.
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
    pins: [1, 11, 9, 13, 15, 14, 16, 17, 8, 10, 20, 29, 30, 31, 37, 39]
    pinlabels: [3V3, GPIO17, GND, GPIO27, GPIO22, GND, GPIO23, 3V3, GPIO14, GPIO15, GND, GPIO5, GND, GPIO6, GPIO26, GND]
  hand_black:
    type: Break-beam pair
    bgcolor_title: '#FFE9A8'
    show_pincount: false
    pinlabels: [both red, receiver's signal, both black]
    notes: "10 kΩ from signal to 3V3"
  hand_white:
    type: Break-beam pair
    bgcolor_title: '#FFE9A8'
    show_pincount: false
    pinlabels: [both red, receiver's signal, both black]
    notes: "10 kΩ from signal to 3V3"
  die_black:
    type: Lever microswitch
    bgcolor_title: '#FFE9A8'
    show_pincount: false
    pinlabels: ['NO', COM]
  die_white:
    type: Lever microswitch
    bgcolor_title: '#FFE9A8'
    show_pincount: false
    pinlabels: ['NO', COM]
  reader:
    type: PN532, set to HSU (optional)
    bgcolor_title: '#FFE9A8'
    show_pincount: false
    pinlabels: [VCC, RXD, TXD, GND]
  link:
    type: Link board (optional)
    bgcolor_title: '#FFE9A8'
    show_pincount: false
    pinlabels: [3V3, OUT, GND]
  knock:
    type: Two microswitches (optional)
    bgcolor_title: '#FFE9A8'
    show_pincount: false
    pinlabels: ['NO', COM]
    notes: "In parallel"
  operator:
    type: Push button
    bgcolor_title: '#FFE9A8'
    show_pincount: false
    pinlabels: [contact, other contact]

cables:
  to_hand_black: {colors: [OG, GN, BK], show_name: false, show_wirecount: false}
  to_hand_white: {colors: [OG, BU, BK], show_name: false, show_wirecount: false}
  to_die_black: {colors: [YE, BK], show_name: false, show_wirecount: false}
  to_die_white: {colors: [GY, BK], show_name: false, show_wirecount: false}
  to_reader: {colors: [OG, BU, GN, BK], show_name: false, show_wirecount: false}
  to_link: {colors: [OG, VT, BK], show_name: false, show_wirecount: false}
  to_knock: {colors: [BN, BK], show_name: false, show_wirecount: false}
  to_operator: {colors: [PK, BK], show_name: false, show_wirecount: false}

connections:
  - - pi: [1, 11, 9]
    - to_hand_black: [1, 2, 3]
    - hand_black: [1, 2, 3]
  - - pi: [1, 13, 9]
    - to_hand_white: [1, 2, 3]
    - hand_white: [1, 2, 3]
  - - pi: [15, 14]
    - to_die_black: [1, 2]
    - die_black: [1, 2]
  - - pi: [16, 14]
    - to_die_white: [1, 2]
    - die_white: [1, 2]
  - - pi: [17, 8, 10, 20]
    - to_reader: [1, 2, 3, 4]
    - reader: [1, 2, 3, 4]
  - - pi: [17, 29, 30]
    - to_link: [1, 2, 3]
    - link: [1, 2, 3]
  - - pi: [31, 30]
    - to_knock: [1, 2]
    - knock: [1, 2]
  - - pi: [37, 39]
    - to_operator: [1, 2]
    - operator: [1, 2]
