# The Pico build, sheet 1 of 2: what the dome senses.
options:
  fontname: DejaVu Sans
  bgcolor: WH
  color_mode: full
  mini_bom_mode: false

connectors:
  pico:
    type: Raspberry Pi Pico
    bgcolor_title: '#BFE3C9'
    show_pincount: false
    pins: [36, 4, 3, 5, 6, 8, 7, 9, 13, 10, 11]
    pinlabels: [3V3, GP2, GND, GP3, GP4, GND, GP5, GP6, GND, GP7, GP8]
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
  to_link: {colors: [OG, VT, BK], show_name: false, show_wirecount: false}
  to_knock: {colors: [BN, BK], show_name: false, show_wirecount: false}
  to_operator: {colors: [PK, BK], show_name: false, show_wirecount: false}

connections:
  - - pico: [36, 4, 3]
    - to_hand_black: [1, 2, 3]
    - hand_black: [1, 2, 3]
  - - pico: [36, 5, 3]
    - to_hand_white: [1, 2, 3]
    - hand_white: [1, 2, 3]
  - - pico: [6, 8]
    - to_die_black: [1, 2]
    - die_black: [1, 2]
  - - pico: [7, 8]
    - to_die_white: [1, 2]
    - die_white: [1, 2]
  - - pico: [36, 9, 13]
    - to_link: [1, 2, 3]
    - link: [1, 2, 3]
  - - pico: [10, 13]
    - to_knock: [1, 2]
    - knock: [1, 2]
  - - pico: [11, 13]
    - to_operator: [1, 2]
    - operator: [1, 2]
