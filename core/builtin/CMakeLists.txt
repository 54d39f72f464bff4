add_library(twinray_builtin STATIC
  assembly.cpp
  builtin.cpp
  patterns.cpp
  shapes.cpp
  chess/board.cpp
  chess/chess.cpp
  chess/game.cpp
  chess/horse.cpp
  chess/isosurface.cpp
  chess/materials.cpp
  chess/pieces.cpp
  fractal/arcade.cpp
  fractal/grounds.cpp
  fractal/palace.cpp
  fractal/tower.cpp
  room/building.cpp
  room/furniture.cpp
  room/images.cpp
  room/materials.cpp
  room/ornaments.cpp
  room/plants.cpp
  room/room.cpp)
target_link_libraries(twinray_builtin PUBLIC twinray_scene)
