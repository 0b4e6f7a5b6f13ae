<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="dungeon" tilewidth="16" tileheight="16" tilecount="4" columns="0">
 <tile id="0" type="wall"/>
 <tile id="1" type="pillar">
  <objectgroup draworder="index">
   <object id="1" x="2" y="2" width="12" height="12">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="2" type="crate">
  <objectgroup draworder="index">
   <object id="1" x="0" y="4" width="16" height="12"/>
  </objectgroup>
 </tile>
 <tile id="3" type="water"/>
</tileset>
